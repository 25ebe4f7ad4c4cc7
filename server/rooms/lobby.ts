import { MAX_PAGE_SIZE, type ParsedRequest } from "@tictactoe/shared/protocol";
import type { Variant } from "@tictactoe/shared/rules";
import type { CheckIns } from "../clocks/clocks.js";
import { listedEnd } from "../clocks/deadlines.js";
import type { Follower } from "../live/follower.js";
import { isRoomCode } from "../live/ids.js";
import type { StoreTime } from "../live/store-time.js";
import { MOST_WAITING, oneForEachPlayer } from "../model/activity.js";
import { matchClaim } from "../model/claims.js";
import { isVisible } from "../model/variants.js";
import type { RoomStore } from "../store/room-store.js";
import type { Presence } from "./presence.js";
import { isRunning, isSeated, type Room } from "./room.js";
import { type EncodedMessage, roomView } from "./view.js";
import { lobbyRankOf } from "./write.js";

/** How many of a player's rooms `welcome` names. */
export const ROOMS_IN_WELCOME = 20;

/** Answers questions about rooms from the store and from presence, without taking any room's lock. */
export class Lobby {
  readonly #store: RoomStore;
  readonly #time: StoreTime;
  readonly #checkIns: CheckIns;
  readonly #presence: Presence;

  constructor(store: RoomStore, time: StoreTime, checkIns: CheckIns, presence: Presence) {
    this.#store = store;
    this.#time = time;
    this.#checkIns = checkIns;
    this.#presence = presence;
  }

  async list(asker: Follower, { limit, own, live, before }: ParsedRequest<"list">): Promise<EncodedMessage> {
    if (live) return this.#listLive(asker, limit);
    const { player, variants } = asker;
    const rooms = await (own ? this.#ownRooms(player.id, limit, variants) : this.#publicRooms(limit, variants, before));
    return { type: "rooms", fields: this.#encode(rooms) };
  }

  /** The codes of a player's latest waiting or running rooms. */
  async roomsOf(playerId: string, variants: readonly Variant[]): Promise<string[]> {
    return (await this.#ownRooms(playerId, ROOMS_IN_WELCOME, variants)).map(({ code }) => code);
  }

  /** Whether there is such a room, and the player has a seat in it. */
  async hasSeat(code: string, playerId: string): Promise<boolean> {
    const room = await this.#load(code);
    return room !== undefined && isSeated(room, playerId);
  }

  /** It starts from who is connected, and loads only the rooms that it sends. */
  async #listLive({ player, variants }: Follower, limit: number): Promise<EncodedMessage> {
    const nodes = await this.#presence.activity();
    const isKnown = ({ variant }: { variant?: Variant }): boolean => !variant || variants.includes(variant);
    const games = oneForEachPlayer(nodes.flatMap((node) => node.games).filter(isKnown), limit);
    const loaded = await Promise.all(games.map(({ code }) => this.#store.load(code)));
    const rooms = loaded.filter((room) => room !== undefined).filter(isRunning);

    const matches = nodes
      .flatMap((node) => node.waiting)
      .filter((match) => match.player !== player.id && isKnown(match.rules));
    matches.sort((a, b) => a.updatedAt - b.updatedAt);
    // A player who waits on two connections may be on two nodes.
    const byClaim = new Map(
      matches.map(({ rules, turnSeconds }) => [matchClaim(rules, turnSeconds), { rules, turnSeconds }]),
    );
    const waiting = JSON.stringify([...byClaim.values()].slice(0, MOST_WAITING));
    return { type: "rooms", fields: `${this.#encode(rooms)},"waiting":${waiting}` };
  }

  #encode(rooms: readonly Room[]): string {
    const views = rooms.map((room) => roomView(room, this.#time.gameTime(), listedEnd(room, this.#checkIns.outages)));
    return `"rooms":[${views.join()}]`;
  }

  async #load(code: string): Promise<Room | undefined> {
    return isRoomCode(code) ? this.#store.load(code) : undefined;
  }

  async #publicRooms(limit: number, variants: readonly Variant[], before?: string): Promise<Room[]> {
    const last = before === undefined ? undefined : await this.#load(before);
    const below = (last && lobbyRankOf(last)) ?? undefined;
    if (before !== undefined && below === undefined) return [];
    const lobbies = await Promise.all(
      [undefined, ...variants].map((variant) => this.#store.list(limit, variant, below)),
    );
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
