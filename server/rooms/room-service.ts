import type { ParsedRequest, RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Log } from "../log.js";
import { Refusal } from "../refusal.js";
import type { RoomStore } from "../store/room-store.js";
import * as changes from "./changes.js";
import { type Change, Hub } from "./hub.js";
import { newRoomCode } from "./ids.js";
import type { Follower } from "./live-room.js";
import { thisMoment } from "./moment.js";
import type { Room } from "./room.js";
import { viewOf } from "./snapshot.js";

const ROOMS_IN_WELCOME = 20;

const unchanged: Change = (room) => room;

/** The protocol's requests about rooms. Those that return nothing have replied to the asker with the room. */
export class RoomService {
  readonly #hub: Hub;
  readonly #store: RoomStore;
  readonly #log: Log;

  constructor(store: RoomStore, log: Log) {
    this.#hub = new Hub(store);
    this.#store = store;
    this.#log = log;
  }

  async create(asker: Follower, request: ParsedRequest<"create">): Promise<void> {
    while (!(await this.#open(newRoomCode(), asker, request)));
  }

  join(asker: Follower, code: string): Promise<void> {
    return this.#follow(code, asker, (room, moment) => changes.join(room, asker.player, moment));
  }

  watch(asker: Follower, code: string): Promise<void> {
    return this.#follow(code, asker, unchanged);
  }

  leave(asker: Follower, code: string): Promise<void> {
    return this.#hub.visit(code, async (live) => {
      await this.#hub.apply(live, unchanged);
      live.remove(asker);
    });
  }

  async move(asker: Follower, request: ParsedRequest<"move">): Promise<void> {
    const change: Change = (room, moment) => changes.move(room, asker.player, request, moment);
    await this.#act(asker, request, change, (ended) => changes.isRepeatedMove(ended, asker.player, request));
    this.#log.debug({ room: request.room, player: asker.player.id, row: request.row, col: request.col }, "move");
  }

  resign(asker: Follower, request: ParsedRequest<"resign">): Promise<void> {
    return this.#act(asker, request, (room, moment) => changes.resign(room, asker.player, request, moment));
  }

  rematch(asker: Follower, request: ParsedRequest<"rematch">): Promise<void> {
    return this.#act(asker, request, (room, moment) => changes.rematch(room, asker.player, request, moment));
  }

  async list(limit: number): Promise<RoomSnapshot[]> {
    return (await this.#store.list(limit)).map(({ room }) => viewOf(room));
  }

  /** The codes of a player's latest waiting or running rooms. */
  async roomsOf(playerId: string): Promise<string[]> {
    return (await this.#store.roomsOf(playerId, ROOMS_IN_WELCOME)).map(({ room }) => room.code);
  }

  /** Forgets a connection that has closed. Its player keeps every seat. */
  disconnect(follower: Follower): void {
    for (const code of follower.following) this.#hub.unfollow(code, follower);
  }

  /** Opens a room under a code; false if the code is in use. */
  #open(code: string, asker: Follower, request: ParsedRequest<"create">): Promise<boolean> {
    return this.#hub.visit(code, async (live) => {
      const moment = thisMoment();
      const opened = await this.#hub.save(live, undefined, changes.open(code, asker.player, request, moment), moment);
      if (!opened) return false;
      live.add(asker);
      asker.replyWithRoom(opened);
      live.announce(opened, asker);
      this.#log.info({ room: code, opponent: request.opponent }, "room opened");
      return true;
    });
  }

  #follow(code: string, asker: Follower, change: Change): Promise<void> {
    return this.#hub.visit(code, async (live) => {
      await this.#hub.apply(live, change, asker);
      live.add(asker);
    });
  }

  /**
   * Applies a player's request. One that names an earlier game of this room is a safe retry if the
   * archive shows that it was done.
   */
  async #act(
    asker: Follower,
    { room: code, game }: { room: string; game?: string },
    change: Change,
    wasDone: (ended: Room) => boolean = () => true,
  ): Promise<void> {
    try {
      await this.#hub.visit(code, (live) => this.#hub.apply(live, change, asker));
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "stale" && game)) throw error;
      const ended = await this.#store.findGame(game);
      if (ended?.room.code !== code || !wasDone(ended.room)) throw error;
      await this.#hub.visit(code, (live) => this.#hub.apply(live, unchanged, asker));
    }
  }
}
