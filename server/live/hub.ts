import { forAll } from "../batches.js";
import type { Room } from "../model/room.js";
import { allowing } from "../refusal.js";
import type { Follower } from "./follower.js";
import { isRoomCode } from "./ids.js";
import type { LiveRooms } from "./live-rooms.js";
import { type Change, LockedRoom, noSuchRoom, type RoomDependencies, unchanged } from "./locked-room.js";

/** The only way to a room. On one node, a room has one task at a time; between nodes, the version decides. */
export class Hub {
  readonly #rooms: LiveRooms;
  readonly #dependencies: RoomDependencies;

  constructor(rooms: LiveRooms, dependencies: RoomDependencies) {
    this.#rooms = rooms;
    this.#dependencies = dependencies;
  }

  /** The room as the store holds it. */
  read(code: string): Promise<Room> {
    return this.change(code, unchanged);
  }

  /** Applies a change, and returns the room as it is then stored. If there is an asker, that is its reply. */
  change(code: string, change: Change, asker?: Follower): Promise<Room> {
    return this.withLock(code, (locked) => locked.change(change, asker));
  }

  /** Notes that a connection has acted from its seat. If it was spectating, it now counts as the player. */
  noteAction(code: string, asker: Follower): Promise<void> | undefined {
    if (!this.#rooms.get(code)?.isSpectating(asker)) return undefined;
    return this.#lock(code, (locked) => locked.stopSpectating(asker));
  }

  /** Runs several steps with nothing else on this node touching the room between them. */
  withLock<Result>(code: string, task: (locked: LockedRoom) => Promise<Result>): Promise<Result> {
    if (!this.#rooms.get(code) && !isRoomCode(code)) return Promise.reject(noSuchRoom(code));
    return this.#lock(code, task);
  }

  /** The same, for codes that the store gave. They are loaded whatever their form, so that a damaged one is set aside. */
  withEachLock(codes: readonly string[], task: (locked: LockedRoom) => Promise<void>): Promise<void> {
    return forAll(codes, (code) => this.#lock(code, task).catch(allowing("room_not_found")));
  }

  #lock<Result>(code: string, task: (locked: LockedRoom) => Promise<Result>): Promise<Result> {
    return this.#rooms.enqueue(code, (live) => task(new LockedRoom(live, this.#dependencies)));
  }
}
