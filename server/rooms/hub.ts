import { quote } from "@tictactoe/shared/text";
import { Refusal } from "../refusal.js";
import type { RoomStore } from "../store/room-store.js";
import { isRoomCode } from "./ids.js";
import { type Follower, LiveRoom } from "./live-room.js";
import { thisMoment } from "./moment.js";
import type { Moment } from "./play.js";
import type { Room } from "./room.js";
import { Snapshot } from "./snapshot.js";

/** Turns a room into its next value. Returns the same room to change nothing, or throws a `Refusal`. */
export type Change = (room: Room, moment: Moment) => Room;

/** Where this node's rooms meet the store: one task at a time for a room, and nothing heard before it is saved. */
export class Hub {
  readonly #live = new Map<string, LiveRoom>();
  readonly #store: RoomStore;

  constructor(store: RoomStore) {
    this.#store = store;
  }

  /** Runs a task when the room's earlier ones are done. */
  async visit<Result>(code: string, task: (live: LiveRoom) => Promise<Result>): Promise<Result> {
    const live = this.#live.get(code) ?? this.#wake(code);
    try {
      return await live.queue.run(() => task(live));
    } finally {
      this.#release(live);
    }
  }

  /** Load, change, save, announce. The asker, if there is one, hears first. Call it inside `visit`. */
  async apply(live: LiveRoom, change: Change, asker?: Follower): Promise<Snapshot> {
    for (;;) {
      const before = (live.mustReload ? undefined : live.latest) ?? (await this.load(live));
      const moment = thisMoment();
      const changed = change(before.room, moment);
      const after = changed === before.room ? before : await this.save(live, before.room, changed, moment);
      if (!after) continue;
      asker?.replyWithRoom(after);
      live.announce(after, asker);
      return after;
    }
  }

  /** Reads the room from the store, and tells its followers of anything new. */
  async load(live: LiveRoom): Promise<Snapshot> {
    const stored = await this.#store.load(live.code);
    if (!stored) throw noSuchRoom(live.code);
    live.mustReload = false;
    live.announce(stored);
    return stored;
  }

  /** Stores the next version; `undefined` if somebody else got there first. */
  async save(live: LiveRoom, before: Room | undefined, room: Room, moment: Moment): Promise<Snapshot | undefined> {
    const after = new Snapshot({ ...room, version: room.version + 1, updatedAt: moment.now });
    // This stays set after a conflict, and after a failure, whose outcome is unknown.
    live.mustReload = true;
    if (!(await this.#store.save(before, after))) return undefined;
    live.mustReload = false;
    return after;
  }

  /** Stops sending a room's news to a follower. */
  unfollow(code: string, follower: Follower): void {
    const live = this.#live.get(code);
    if (!live) return;
    live.remove(follower);
    this.#release(live);
  }

  #wake(code: string): LiveRoom {
    if (!isRoomCode(code)) throw noSuchRoom(code);
    const live = new LiveRoom(code);
    this.#live.set(code, live);
    return live;
  }

  #release(live: LiveRoom): void {
    if (live.followers.size > 0 || !live.queue.isIdle || this.#live.get(live.code) !== live) return;
    this.#live.delete(live.code);
  }
}

function noSuchRoom(code: string): Refusal {
  return new Refusal("room_not_found", `There is no room ${quote(code)}. Check the code: it has six characters.`);
}
