import { Hub } from "../core/hub.js";
import type { Room } from "../rooms/room.js";
import type { Refusal } from "../support/refusal.js";
import { EncodedRoom } from "./encoded-room.js";
import type { Follower } from "./follower.js";
import { isRoomCode } from "./ids.js";
import type { LiveRoom } from "./live-room.js";
import type { LiveRooms } from "./live-rooms.js";
import { LockedRoom, type RoomDependencies } from "./locked-room.js";
import { noSuchRoom } from "./unknown-codes.js";

/** The hub for rooms. */
export class RoomHub extends Hub<Room, LiveRoom, LockedRoom> {
  readonly #with: RoomDependencies;

  constructor(rooms: LiveRooms, dependencies: RoomDependencies) {
    super(rooms);
    this.#with = dependencies;
  }

  /** Notes that a connection has acted from its seat. If it was spectating, it now counts as the player. */
  noteAction(code: string, asker: Follower): Promise<void> | undefined {
    if (!this.values.get(code)?.isSpectating(asker)) return undefined;
    return this.withLock(code, (locked) => locked.stopSpectating(asker));
  }

  protected refusalOf(code: string): Refusal | undefined {
    return isRoomCode(code) ? undefined : noSuchRoom(code);
  }

  protected locked(live: LiveRoom): LockedRoom {
    return new LockedRoom(live, this.#with);
  }

  protected encode(room: Room): EncodedRoom {
    return new EncodedRoom(room, this.#with.time);
  }
}
