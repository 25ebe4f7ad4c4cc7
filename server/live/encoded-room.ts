import type { RequestId } from "@tictactoe/shared/protocol";
import type { Room } from "../model/room.js";
import { messageText, roomView } from "../model/views.js";
import type { StoreTime } from "./store-time.js";

/** One version of a room, which is turned into JSON once however many connections are sent it. */
export class EncodedRoom {
  readonly #time: StoreTime;
  readonly #turnEnd: number | undefined;
  #json: string | undefined;

  /** `turnEnd` is given if an outage has put the deadline off. */
  constructor(
    readonly room: Room,
    time: StoreTime,
    turnEnd?: number,
  ) {
    this.#time = time;
    this.#turnEnd = turnEnd;
  }

  /** The `room` message: a reply if it has an id, else a push. */
  toMessage(id?: RequestId): string {
    // The time left for a turn is given as of sending, so a room with a running clock is encoded each time.
    if (!this.#json || this.room.turnEndsAt) this.#json = roomView(this.room, this.#time.gameTime(), this.#turnEnd);
    return messageText({ type: "room", fields: `"room":${this.#json}` }, id);
  }
}
