import type { CheckIns } from "../live/check-ins.js";
import { isRoomCode } from "../live/ids.js";
import type { StoreTime } from "../live/store-time.js";
import { isSeated } from "../model/room.js";
import { listedEnd } from "../model/turn-clock.js";
import { type EncodedMessage, roomView } from "../model/views.js";
import type { RoomStore } from "../store/room-store.js";

/** How many of a player's rooms `welcome` names. */
export const ROOMS_IN_WELCOME = 20;

/** Answers questions about rooms straight from the store, without taking any room's lock. */
export class Lobby {
  readonly #store: RoomStore;
  readonly #time: StoreTime;
  readonly #checkIns: CheckIns;

  constructor(store: RoomStore, time: StoreTime, checkIns: CheckIns) {
    this.#store = store;
    this.#time = time;
    this.#checkIns = checkIns;
  }

  async list(limit: number): Promise<EncodedMessage> {
    const rooms = await this.#store.list(limit);
    const views = rooms.map((room) => roomView(room, this.#time.gameTime(), listedEnd(room, this.#checkIns.outages)));
    return { type: "rooms", fields: `"rooms":[${views.join()}]` };
  }

  /** The codes of a player's latest waiting or running rooms. */
  async roomsOf(playerId: string): Promise<string[]> {
    return (await this.#store.roomsOf(playerId, ROOMS_IN_WELCOME)).map(({ code }) => code);
  }

  /** Whether there is such a room, and the player has a seat in it. */
  async hasSeat(code: string, playerId: string): Promise<boolean> {
    const room = isRoomCode(code) ? await this.#store.load(code) : undefined;
    return room !== undefined && isSeated(room, playerId);
  }
}
