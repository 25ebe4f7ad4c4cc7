import type { Room } from "../model/room.js";
import type { Peers } from "../store/peers.js";
import { ActivityIndex } from "./activity-index.js";
import type { Follower } from "./follower.js";
import { LiveRoom, type LiveRoomListener } from "./live-room.js";

/** The rooms that this node has in memory. A room is dropped as soon as it has no follower and no task. */
export class LiveRooms implements LiveRoomListener {
  readonly activity = new ActivityIndex();
  readonly #rooms = new Map<string, LiveRoom>();
  readonly #peers: Peers;
  #presenceChanges = new Set<string>();

  constructor(peers: Peers) {
    this.#peers = peers;
  }

  get size(): number {
    return this.#rooms.size;
  }

  get(code: string): LiveRoom | undefined {
    return this.#rooms.get(code);
  }

  all(): IterableIterator<LiveRoom> {
    return this.#rooms.values();
  }

  /** Runs a task when the room's earlier ones are done. */
  enqueue<Result>(code: string, task: (live: LiveRoom) => Promise<Result>): Promise<Result> {
    const live = this.#rooms.get(code) ?? this.#add(code);
    return live.queue.run(
      () => task(live),
      () => this.#dropIfUnused(live),
    );
  }

  /** Takes a follower out of all its rooms, at once. Returns those rooms as it last saw them. */
  unfollowAll(follower: Follower): Room[] {
    const rooms: Room[] = [];
    for (const code of follower.following) {
      const live = this.#rooms.get(code);
      if (!live) continue;
      if (live.latest) rooms.push(live.latest.room);
      live.remove(follower);
      this.#dropIfUnused(live);
    }
    return rooms;
  }

  /** Notes that a room's followers are due a `presence` message. */
  notePresenceChange(code: string): void {
    this.#presenceChanges.add(code);
  }

  presenceChanged(live: LiveRoom): void {
    this.notePresenceChange(live.code);
    this.activity.noteChange(live);
  }

  gameStartedOrEnded(live: LiveRoom): void {
    this.activity.noteChange(live);
  }

  /** The codes that have been noted since the last call. */
  takePresenceChanges(): string[] {
    const codes = [...this.#presenceChanges];
    this.#presenceChanges = new Set();
    return codes;
  }

  #add(code: string): LiveRoom {
    const live = new LiveRoom(code, this);
    this.#rooms.set(code, live);
    return live;
  }

  #dropIfUnused(live: LiveRoom): void {
    if (live.followers.size > 0 || !live.queue.isIdle || this.#rooms.get(live.code) !== live) return;
    this.#rooms.delete(live.code);
    this.#peers.unsubscribe(live.code);
  }
}
