import type { ParsedRequest, RoomSnapshot } from "@tictactoe/shared/protocol";
import { allowing, Refusal } from "../refusal.js";
import * as changes from "./changes.js";
import { type Change, type Hub, unchanged } from "./hub.js";
import { isRoomCode } from "./ids.js";
import type { Follower } from "./live-room.js";
import { ghostReason, QuickMatch } from "./quick-match.js";
import { matchKey, type Room, symbolsOf } from "./room.js";
import { viewOf } from "./snapshot.js";

const ROOMS_IN_WELCOME = 20;

/** The protocol's requests about rooms. Those that return nothing have replied to the asker with the room. */
export class RoomService {
  readonly #hub: Hub;
  readonly #quickMatch: QuickMatch;

  constructor(hub: Hub) {
    this.#hub = hub;
    this.#quickMatch = new QuickMatch(hub);
  }

  async create(asker: Follower, request: ParsedRequest<"create">): Promise<void> {
    if (request.opponent === "anyone") return this.#quickMatch.seat(asker, request);
    // It goes round again only if the code that it drew is in use.
    while (!(await this.#hub.open((code, moment) => changes.open(code, asker.player, request, moment), asker)));
  }

  join(asker: Follower, code: string): Promise<void> {
    const change: Change = (room, moment) => changes.join(room, asker.player, moment);
    return this.#hub.visit(code, (live) => this.#hub.follow(live, change, asker));
  }

  watch(asker: Follower, code: string): Promise<void> {
    return this.#hub.visit(code, (live) => this.#hub.follow(live, unchanged, asker));
  }

  leave(asker: Follower, code: string): Promise<void> {
    const isOwnWaitingRoom = (room: Room): boolean => !room.game && symbolsOf(room, asker.player.id).length > 0;
    return this.#hub.visit(code, async (live) => {
      live.remove(asker);
      await this.#hub.closeIf(live, async (room) => (isOwnWaitingRoom(room) ? "cancelled" : undefined));
    });
  }

  move(asker: Follower, request: ParsedRequest<"move">): Promise<unknown> {
    this.#hub.log.debug({ room: request.room, player: asker.player.id, row: request.row, col: request.col }, "move");
    const change: Change = (room, moment) => changes.move(room, asker.player, request, moment);
    return this.#act(asker, request, change, (ended) => changes.isRepeatedMove(ended, asker.player, request));
  }

  resign(asker: Follower, request: ParsedRequest<"resign">): Promise<unknown> {
    return this.#act(asker, request, (room, moment) => changes.resign(room, asker.player, request, moment));
  }

  rematch(asker: Follower, request: ParsedRequest<"rematch">): Promise<unknown> {
    return this.#act(asker, request, (room, moment) => changes.rematch(room, asker.player, request, moment));
  }

  undo(asker: Follower, request: ParsedRequest<"undo">): Promise<unknown> {
    return this.#act(asker, request, (room, moment) => changes.undo(room, asker.player, request, moment));
  }

  async list(limit: number): Promise<RoomSnapshot[]> {
    return (await this.#hub.store.list(limit)).map(({ room }) => viewOf(room, Date.now()));
  }

  /** The codes of a player's latest waiting or running rooms. */
  async roomsOf(playerId: string): Promise<string[]> {
    return (await this.#hub.store.roomsOf(playerId, ROOMS_IN_WELCOME)).map(({ room }) => room.code);
  }

  /** Whether there is such a room, and the player has a seat in it. */
  async hasSeat(code: string, playerId: string): Promise<boolean> {
    const stored = isRoomCode(code) ? await this.#hub.store.load(code) : undefined;
    return stored !== undefined && symbolsOf(stored.room, playerId).length > 0;
  }

  /** Notes that a connection, which may already follow rooms, has said who it is. */
  greeted(follower: Follower): void {
    for (const code of follower.following) this.#hub.live.get(code)?.add(follower);
  }

  /** Forgets a connection that has closed. Its player keeps every seat, except in a waiting quick match. */
  async disconnect(follower: Follower): Promise<void> {
    const hub = this.#hub;
    const waiting: string[] = [];
    for (const code of follower.following) {
      const live = hub.live.get(code);
      if (live?.latest && matchKey(live.latest.room)) waiting.push(code);
      if (live) hub.unfollow(live, follower);
    }
    for (const code of waiting) {
      await hub
        .visit(code, (live) => hub.closeIf(live, (room) => ghostReason(hub, room)))
        .catch(allowing("room_not_found"));
    }
  }

  /**
   * Applies a player's request. One that names an earlier game of this room is a safe retry if the
   * archive shows that it was done.
   */
  #act(
    asker: Follower,
    { room: code, game }: { room: string; game?: string },
    change: Change,
    wasDone: (ended: Room) => boolean = () => true,
  ): Promise<unknown> {
    const apply = (each: Change) => this.#hub.visit(code, (live) => this.#hub.apply(live, each, asker));
    return apply(change).catch(async (error) => {
      if (!(error instanceof Refusal && error.code === "stale" && game)) throw error;
      const ended = await this.#hub.store.findGame(game);
      if (ended?.room.code !== code || !wasDone(ended.room)) throw error;
      return apply(unchanged);
    });
  }
}
