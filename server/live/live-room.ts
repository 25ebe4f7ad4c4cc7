import type { ServerMessage } from "@tictactoe/shared/protocol";
import { Serial } from "@tictactoe/shared/serial";
import { isSeated, type Room } from "../model/room.js";
import type { NodePresence } from "../store/peers.js";
import type { EncodedRoom } from "./encoded-room.js";
import type { Broadcast, Follower } from "./follower.js";

/** What a `LiveRoom` reports. */
export interface LiveRoomListener {
  /** A follower has come or gone, or taken a seat. */
  presenceChanged(live: LiveRoom): void;
  gameStartedOrEnded(live: LiveRoom): void;
}

/** What this node keeps in memory for a room that has followers or requests here. All of it can be rebuilt. */
export class LiveRoom {
  readonly followers = new Set<Follower>();
  /** The room's lock: its tasks run one at a time. */
  readonly queue = new Serial();
  /** The last version that the followers were sent. */
  latest: EncodedRoom | undefined;
  /** Set while the store may hold something other than `latest`. */
  mustReload = false;
  /** The followers that asked to count as spectators, whatever seats their players have. */
  #spectating: Set<Follower> | undefined;
  readonly #listener: LiveRoomListener;

  constructor(
    readonly code: string,
    listener: LiveRoomListener,
  ) {
    this.#listener = listener;
  }

  /** Who follows the room on this node. A connection that has begun to close no longer counts. */
  get presence(): NodePresence {
    const room = this.latest?.room;
    const open = [...this.followers].filter(({ isOpen }) => isOpen);
    const seated = open
      .filter((follower) => !this.isSpectating(follower))
      .map(({ player }) => player.id)
      .filter((id) => room && isSeated(room, id));
    return { players: [...new Set(seated)], spectators: open.length - seated.length };
  }

  isSpectating(follower: Follower): boolean {
    return this.#spectating?.has(follower) === true;
  }

  /** Adds a follower, or changes whether it is spectating. */
  add(follower: Follower, isSpectating = false): void {
    if (isSpectating) this.#spectating = (this.#spectating ?? new Set<Follower>()).add(follower);
    else this.#spectating?.delete(follower);
    this.followers.add(follower);
    follower.following.add(this.code);
    this.#listener.presenceChanged(this);
  }

  remove(follower: Follower): void {
    follower.following.delete(this.code);
    this.#spectating?.delete(follower);
    if (this.followers.delete(follower)) this.#listener.presenceChanged(this);
  }

  /** Adopts what the store holds, even if the store has lost a write, and announces it if it is new. */
  reconcile(stored: EncodedRoom): void {
    const known = this.latest?.room;
    if (known && hasLostWrite(known, stored.room)) {
      // No connection may see a version go down.
      for (const follower of this.followers) follower.askToReconnect();
      this.#reset();
    }
    this.announce(stored);
  }

  /** If a stored version is newer than the latest, pushes it to every follower but `except`, players first. */
  announce(encoded: EncodedRoom, except?: Follower): void {
    const { room } = encoded;
    const before = this.latest?.room;
    if (before && before.version >= room.version) return;
    this.latest = encoded;
    if (before && (before.seats.X?.id !== room.seats.X?.id || !before.game)) this.#listener.presenceChanged(this);
    else if (before?.game?.isOver !== room.game?.isOver) this.#listener.gameStartedOrEnded(this);
    if (this.followers.size === (except && this.followers.has(except) ? 1 : 0)) return;

    const broadcast: Broadcast = { type: "room", code: this.code, text: encoded.toMessage(), encoded };
    const spectators: Follower[] = [];
    for (const follower of this.followers) {
      if (follower === except) continue;
      if (isSeated(room, follower.player.id)) follower.push(broadcast);
      else spectators.push(follower);
    }
    for (const spectator of spectators) spectator.push(broadcast);
  }

  /** Pushes a message to every follower. */
  broadcast(message: ServerMessage<"presence" | "closed">): void {
    const broadcast: Broadcast = { type: message.type, code: this.code, text: JSON.stringify(message) };
    for (const follower of this.followers) follower.push(broadcast);
  }

  /** Tells the followers that the room has closed, and removes them. */
  close(reason: string): void {
    this.broadcast({ type: "closed", room: this.code, reason });
    this.#reset();
  }

  #reset(): void {
    for (const follower of this.followers) this.remove(follower);
    this.latest = undefined;
  }
}

function hasLostWrite(known: Room, stored: Room): boolean {
  return stored.version < known.version || (stored.version === known.version && stored.updatedAt !== known.updatedAt);
}
