import { LiveValue } from "../core/followers.js";
import { isSeated, type Room } from "../rooms/room.js";
import type { NodePresence } from "../store/peers.js";
import type { Encoded } from "./encoded.js";
import { type Broadcast, broadcastOf, type Follower } from "./follower.js";

/** What a `LiveRoom` reports. */
export interface LiveRoomListener {
  /** A follower has come or gone, or taken a seat. */
  presenceChanged(live: LiveRoom): void;
  gameStartedOrEnded(live: LiveRoom): void;
}

/** A room in memory, with who among its followers plays and who watches. */
export class LiveRoom extends LiveValue<Room> {
  /** The followers that asked to count as spectators, whatever seats their players have. */
  #spectating: Set<Follower> | undefined;
  readonly #listener: LiveRoomListener;

  constructor(code: string, listener: LiveRoomListener) {
    super(code);
    this.#listener = listener;
  }

  /** Who follows the room on this node. A connection that has begun to close no longer counts. */
  get presence(): NodePresence {
    const room = this.latest?.value;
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
  override add(follower: Follower, isSpectating = false): void {
    if (isSpectating) this.#spectating = (this.#spectating ?? new Set<Follower>()).add(follower);
    else this.#spectating?.delete(follower);
    super.add(follower);
    this.#listener.presenceChanged(this);
  }

  override remove(follower: Follower): void {
    if (!this.followers.has(follower)) return;
    super.remove(follower);
    this.#spectating?.delete(follower);
    this.#listener.presenceChanged(this);
  }

  /** Everybody hears at once, players first. */
  protected send(encoded: Encoded<Room>, before: Room | undefined, answered: readonly Follower[]): void {
    const room = encoded.value;
    if (before && (before.seats.X?.id !== room.seats.X?.id || !before.game)) this.#listener.presenceChanged(this);
    else if (before?.game?.isOver !== room.game?.isOver) this.#listener.gameStartedOrEnded(this);

    let broadcast: Broadcast | undefined;
    const spectators: Follower[] = [];
    for (const follower of this.followers) {
      if (answered.includes(follower)) continue;
      broadcast ??= broadcastOf(encoded);
      if (isSeated(room, follower.player.id)) follower.push(broadcast);
      else spectators.push(follower);
    }
    if (broadcast) for (const spectator of spectators) spectator.push(broadcast);
  }
}
