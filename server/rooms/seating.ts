import type { ParsedRequest } from "@tictactoe/shared/protocol";
import type { Follower } from "../live/follower.js";
import { type Change, unchanged } from "../live/locked-value.js";
import type { RoomHub } from "../live/room-hub.js";
import { keyClaim } from "../model/claims.js";
import type { NewRooms } from "../services/new-rooms.js";
import type { QuickMatch } from "../services/quick-match.js";
import type { RoomStore } from "../store/room-store.js";
import { allowing } from "../support/refusal.js";
import * as changes from "./changes.js";
import type { ComputerTurns } from "./computer-turns.js";
import { isSeated, isWaitingForMatch, type Room } from "./room.js";

/** What `Seating` works with. */
interface SeatingDependencies {
  readonly hub: RoomHub;
  readonly store: RoomStore;
  readonly newRooms: NewRooms;
  readonly quickMatch: QuickMatch;
  readonly computer: ComputerTurns;
}

/** The requests that enter and leave rooms. `create`, `join` and `watch` reply to the asker with the room. */
export class Seating {
  readonly #with: SeatingDependencies;

  constructor(dependencies: SeatingDependencies) {
    this.#with = dependencies;
  }

  /** The code of the room that an earlier `create` with the same key gave this player, while that room lasts. */
  async findByKey(playerId: string, { key }: ParsedRequest<"create">): Promise<string | undefined> {
    return key === undefined ? undefined : this.#with.store.findClaim(keyClaim(playerId, key));
  }

  /** `known` is what `findByKey` gave. It tries again whenever another request took the code, key or seat first. */
  async create(asker: Follower, request: ParsedRequest<"create">, known: string | undefined): Promise<void> {
    const { newRooms, quickMatch, computer } = this.#with;
    for (let code = known; ; code = await this.findByKey(asker.player.id, request)) {
      let room: Room | undefined;
      if (code) room = await this.#follow(asker, code, unchanged).catch(allowing("room_not_found"));
      else if (request.opponent === "anyone") room = await quickMatch.seat(asker, request);
      else room = await newRooms.open(asker, request);
      if (room) return computer.playIfDue(room, asker);
    }
  }

  join(asker: Follower, code: string): Promise<Room> {
    return this.#follow(asker, code, (room, context) => changes.join(room, asker.player, context));
  }

  watch(asker: Follower, { room: code, spectate }: ParsedRequest<"watch">): Promise<Room> {
    return this.#follow(asker, code, unchanged, spectate);
  }

  /** Closes the player's waiting room, unless the asker was only spectating. */
  leave(asker: Follower, { room: code, spectate }: ParsedRequest<"leave">): Promise<void> {
    return this.#with.hub.withLock(code, async (locked) => {
      const mayClose = !spectate && !locked.isSpectating(asker);
      locked.unfollow(asker);
      await locked.closeIf(async (room) =>
        mayClose && !room.game && isSeated(room, asker.player.id) ? "cancelled" : undefined,
      );
    });
  }

  /** Forgets a connection that has closed. Its player keeps every seat, except in a waiting quick match. */
  async disconnect(follower: Follower): Promise<void> {
    const { hub, quickMatch } = this.#with;
    for (const { code, latest } of hub.values.unfollowAll(follower)) {
      if (!latest || !isWaitingForMatch(latest.value)) continue;
      await hub.withLock(code, (locked) => quickMatch.cancelIfDeserted(locked)).catch(allowing("room_not_found"));
    }
  }

  async #follow(asker: Follower, code: string, change: Change<Room>, isSpectating = false): Promise<Room> {
    const room = await this.#with.hub.withLock(code, (locked) => locked.follow(change, asker, isSpectating));
    this.#with.computer.playIfDue(room, asker);
    return room;
  }
}
