import type { RequestId } from "@tictactoe/shared/protocol";
import type { Room } from "../rooms/room.js";
import { messageText, roomView } from "../rooms/view.js";
import type { Encoded } from "./encoded.js";
import type { StoreTime } from "./store-time.js";

/** One version of a room, as it is sent. */
export class EncodedRoom implements Encoded<Room> {
  readonly type = "room";
  readonly #time: StoreTime;
  readonly #turnEnd: number | undefined;

  /** `turnEnd` is given if an outage has put the deadline off. */
  constructor(
    readonly value: Room,
    time: StoreTime,
    turnEnd?: number,
  ) {
    this.#time = time;
    this.#turnEnd = turnEnd;
  }

  /** The text is not kept: it would be a seventh of an idle room's heap, and a turn's time left is as of sending. */
  toMessage(id?: RequestId): string {
    const room = roomView(this.value, this.#time.gameTime(), this.#turnEnd);
    return messageText({ type: "room", fields: `"room":${room}` }, id);
  }
}
