import type { RequestId } from "@tictactoe/shared/protocol";
import type { Clock } from "../clock.js";
import type { Room } from "../model/room.js";
import { messageText, roomView } from "../model/views.js";

/** One version of a room, which is turned into JSON once however many connections are sent it. */
export class EncodedRoom {
  readonly #clock: Clock;
  #json: string | undefined;

  constructor(
    readonly room: Room,
    clock: Clock,
  ) {
    this.#clock = clock;
  }

  /** The `room` message: a reply if it has an id, else a push. */
  toMessage(id?: RequestId): string {
    // The time left for a turn is given as of sending, so a room with a running clock is encoded each time.
    if (!this.#json || this.room.turnEndsAt) this.#json = roomView(this.room, this.#clock.now());
    return messageText({ type: "room", fields: `"room":${this.#json}` }, id);
  }
}
