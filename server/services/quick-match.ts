import type { ParsedRequest } from "@tictactoe/shared/protocol";
import { Serial } from "@tictactoe/shared/serial";
import type { Follower } from "../live/follower.js";
import type { LockedRoom } from "../live/locked-room.js";
import type { RoomHub } from "../live/room-hub.js";
import { matchClaim } from "../model/claims.js";
import { engineFor } from "../model/engines.js";
import * as changes from "../rooms/changes.js";
import type { Presence } from "../rooms/presence.js";
import { humansIn, isWaitingForMatch, type Room } from "../rooms/room.js";
import type { RoomStore } from "../store/room-store.js";
import { readSockets } from "../support/batches.js";
import { allowing, Refusal } from "../support/refusal.js";
import type { NewRooms } from "./new-rooms.js";

/** How many of a player's rooms are searched for a quick match that they already have. */
export const OWN_ROOMS = 100;

/**
 * Pairs strangers. The store holds at most one waiting room for each set of rules, since a second
 * player would have been seated in the first; so there is no queue to keep in order.
 */
export class QuickMatch {
  readonly #hub: RoomHub;
  readonly #store: RoomStore;
  readonly #presence: Presence;
  readonly #newRooms: NewRooms;
  /** Requests on this node go one at a time, so that they do not race each other. Between nodes the store decides. */
  readonly #queue = new Serial();

  constructor(hub: RoomHub, store: RoomStore, presence: Presence, newRooms: NewRooms) {
    this.#hub = hub;
    this.#store = store;
    this.#presence = presence;
    this.#newRooms = newRooms;
  }

  /**
   * Returns the asker to their own quick match of that variant, seats them opposite whoever waits, or opens a waiting
   * room. Returns nothing, and sends no reply, if the room that it found was taken or closed first.
   */
  seat(asker: Follower, request: ParsedRequest<"create">): Promise<Room | undefined> {
    return this.#queue.run(async () => {
      const own = (await this.#store.roomsOf(asker.player.id, OWN_ROOMS)).find(
        ({ opponent, engine }) => opponent === "anyone" && engine.rules.variant === request.rules?.variant,
      );
      const claim = matchClaim(engineFor(request.rules).rules, changes.turnSecondsFor(request));
      const code = own?.code ?? (await this.#store.findClaim(claim));
      if (!code) return this.#newRooms.open(requireOpen(asker), request);
      // If the waiting player hung up right after asking, that is still unread.
      await readSockets();

      const join = async (locked: LockedRoom): Promise<Room | undefined> => {
        if (!own && !(await this.cancelIfDeserted(locked))) return undefined;
        return locked.follow(
          (room, context) => changes.joinMatch(room, asker.player, request, context),
          requireOpen(asker),
        );
      };
      return this.#hub.withLock(code, join).catch(allowing("room_full", "room_not_found"));
    });
  }

  /** Closes a waiting quick match whose player is not connected. Returns the room if it stays open. */
  cancelIfDeserted(locked: LockedRoom): Promise<Room | undefined> {
    return locked.closeIf(async (room) => ((await this.isDeserted(room)) ? "cancelled" : undefined));
  }

  /** Whether a room is a waiting quick match whose player is not connected. */
  async isDeserted(room: Room): Promise<boolean> {
    const [player] = humansIn(room);
    return isWaitingForMatch(room) && player !== undefined && !(await this.#presence.isConnected(room.code, player));
  }
}

function requireOpen(asker: Follower): Follower {
  if (asker.isOpen) return asker;
  throw new Refusal("not_allowed", "This connection is closing.");
}
