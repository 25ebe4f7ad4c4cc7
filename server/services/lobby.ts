import { MAX_PAGE_SIZE, type ParsedRequest } from "@tictactoe/shared/protocol";
import type { Variant } from "@tictactoe/shared/rules";
import type { CheckIns } from "../live/check-ins.js";
import type { Follower } from "../live/follower.js";
import { isRoomCode } from "../live/ids.js";
import type { StoreTime } from "../live/store-time.js";
import { isSeated, type Room } from "../model/room.js";
import { listedEnd } from "../model/turn-clock.js";
import { isVisible } from "../model/variants.js";
import { type EncodedMessage, roomView } from "../model/views.js";
import { lobbyRankOf } from "../model/write.js";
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

  async list({ player, variants }: Follower, { limit, own }: ParsedRequest<"list">): Promise<EncodedMessage> {
    const rooms = await (own ? this.#ownRooms(player.id, limit, variants) : this.#publicRooms(limit, variants));
    const views = rooms.map((room) => roomView(room, this.#time.gameTime(), listedEnd(room, this.#checkIns.outages)));
    return { type: "rooms", fields: `"rooms":[${views.join()}]` };
  }

  /** The codes of a player's latest waiting or running rooms. */
  async roomsOf(playerId: string, variants: readonly Variant[]): Promise<string[]> {
    return (await this.#ownRooms(playerId, ROOMS_IN_WELCOME, variants)).map(({ code }) => code);
  }

  /** Whether there is such a room, and the player has a seat in it. */
  async hasSeat(code: string, playerId: string): Promise<boolean> {
    const room = isRoomCode(code) ? await this.#store.load(code) : undefined;
    return room !== undefined && isSeated(room, playerId);
  }

  async #publicRooms(limit: number, variants: readonly Variant[]): Promise<Room[]> {
    const lobbies = await Promise.all([undefined, ...variants].map((variant) => this.#store.list(limit, variant)));
    const rank = (room: Room): number => lobbyRankOf(room) ?? 0;
    return lobbies
      .flat()
      .sort((a, b) => rank(b) - rank(a))
      .slice(0, limit);
  }

  async #ownRooms(playerId: string, limit: number, variants: readonly Variant[]): Promise<Room[]> {
    let rooms = await this.#store.roomsOf(playerId, limit);
    if (rooms.some((room) => !isVisible(room, variants))) rooms = await this.#store.roomsOf(playerId, MAX_PAGE_SIZE);
    return rooms.filter((room) => isVisible(room, variants)).slice(0, limit);
  }
}
