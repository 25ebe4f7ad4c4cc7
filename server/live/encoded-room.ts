import type { RequestId } from "@tictactoe/shared/protocol";
import type { Room } from "../model/room.js";
import { messageText, roomView } from "../model/views.js";
import type { Encoded } from "./encoded.js";
import type { StoreTime } from "./store-time.js";

/** One version of a room, as it is sent. */
export class EncodedRoom implements Encoded<Room> {
  readonly type = "room";
  readonly #time: StoreTime;
  readonly #turnEnd: number | undefined;
  #json: string | undefined;

  /** `turnEnd` is given if an outage has put the deadline off. */
  constructor(
    readonly value: Room,
    time: StoreTime,
    turnEnd?: number,
  ) {
    this.#time = time;
    this.#turnEnd = turnEnd;
  }

  toMessage(id?: RequestId): string {
    // The time left for a turn is given as of sending, so a room with a running clock is encoded each time.
    if (!this.#json || this.value.turnEndsAt) this.#json = roomView(this.value, this.#time.gameTime(), this.#turnEnd);
    return messageText({ type: "room", fields: `"room":${this.#json}` }, id);
  }
}
