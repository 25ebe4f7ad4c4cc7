import { quote } from "@tictactoe/shared/text";
import type { Log } from "../log.js";
import type { Metrics } from "../metrics.js";
import { Refusal } from "../refusal.js";
import type { Settings } from "../settings.js";
import type { RoomStore } from "../store/room-store.js";
import { bringsDeadlineForward, expiresAt, isClockDue, judgeClock, nextCheck } from "./deadlines.js";
import { isRoomCode, newRoomCode } from "./ids.js";
import { type Follower, LiveRoom } from "./live-room.js";
import { thisMoment } from "./moment.js";
import { Outages } from "./outages.js";
import type { Moment } from "./play.js";
import { Presence } from "./presence.js";
import { matchKey, type Room, symbolsOf } from "./room.js";
import { Snapshot } from "./snapshot.js";

/** Turns a room into its next value. Returns the same room to change nothing, or throws a `Refusal`. */
export type Change = (room: Room, moment: Moment) => Room;

const FULL_RETRY_MS = 2000;

/** The change that only reads. */
export const unchanged: Change = (room) => room;

/** Where this node's rooms meet the store: one task at a time for a room, and nothing heard before it is saved. */
export class Hub {
  readonly presence: Presence;
  readonly outages: Outages;
  /** Told of each room that this node has read or written. */
  onSeen: (room: Room) => void = () => {};
  readonly #live = new Map<string, LiveRoom>();
  /** New rooms that the store may not have counted yet. */
  #opening = 0;

  constructor(
    readonly store: RoomStore,
    readonly settings: Settings,
    readonly log: Log,
    readonly metrics: Metrics,
  ) {
    this.presence = new Presence(store.peers, this.#live);
    this.outages = new Outages(store.peers);
  }

  /** The rooms that have followers or requests on this node. */
  get live(): ReadonlyMap<string, LiveRoom> {
    return this.#live;
  }

  /** Runs a task when the room's earlier ones are done. The methods that take a `LiveRoom` belong inside one. */
  visit<Result>(code: string, task: (live: LiveRoom) => Promise<Result>): Promise<Result> {
    const live = this.#live.get(code) ?? this.#wake(code);
    if (!live) return Promise.reject(noSuchRoom(code));
    return live.queue.run(
      () => task(live),
      () => this.#release(live),
    );
  }

  /** Load, change, save, announce. The asker, if there is one, hears first. */
  async apply(live: LiveRoom, change: Change, asker?: Follower): Promise<Room> {
    for (;;) {
      const cached = live.mustReload ? undefined : live.latest;
      const before = cached ?? (await this.#load(live));
      const moment = thisMoment();
      if (isClockDue(before.room, this.outages.lastEndedAt, moment.now)) {
        await this.#settleClock(live, before.room);
        continue;
      }
      const changed = cached ? attempt(change, before.room, moment) : change(before.room, moment);
      if (cached && changed === before.room) {
        // Only a write checks the version, so any other answer is given from the store's copy.
        live.mustReload = true;
        continue;
      }
      const after = changed === before.room ? before : await this.#save(live, before.room, changed, moment);
      if (!after) continue;
      asker?.replyWithRoom(after);
      live.announce(after, asker);
      this.onSeen(after.room);
      return after.room;
    }
  }

  /** Applies a change for somebody who follows the room from then on. */
  async follow(live: LiveRoom, change: Change, asker: Follower): Promise<void> {
    await this.store.peers.subscribe(live.code);
    const room = await this.apply(live, change, asker);
    live.add(asker);
    // The asker has been answered. If this fails, the next round of presence makes up for it.
    if (symbolsOf(room, asker.player.id).length > 0)
      await Promise.allSettled([this.presence.vouchFor(live, asker.player.id)]);
  }

  /** Saves a new room under a fresh code, for its creator to follow. False if the store has a rival. */
  open(make: (code: string, moment: Moment) => Room, asker: Follower): Promise<boolean> {
    const ahead = this.#opening++;
    const opening = this.visit(newRoomCode(), async (live) => {
      if ((await this.store.countRooms()) + ahead >= this.settings.maxRooms) {
        throw new Refusal(
          "unavailable",
          "The server has all the rooms that it can hold. Try again later.",
          FULL_RETRY_MS,
        );
      }
      await this.store.peers.subscribe(live.code);
      const moment = thisMoment();
      const room = make(live.code, moment);
      if (matchKey(room)) await this.presence.vouchFor(live, asker.player.id);
      const opened = await this.#save(live, undefined, room, moment);
      if (!opened) return false;
      live.add(asker);
      asker.replyWithRoom(opened);
      live.announce(opened, asker);
      this.onSeen(opened.room);
      this.log.info({ room: live.code, opponent: opened.room.opponent }, "room opened");
      return true;
    });
    return opening.finally(() => this.#opening--);
  }

  /** Closes the room if `reasonFor` gives a reason to. Returns the room if it stays open. */
  async closeIf(live: LiveRoom, reasonFor: (room: Room) => Promise<string | undefined>): Promise<Room | undefined> {
    for (;;) {
      const room = await this.apply(live, unchanged);
      const reason = await reasonFor(room);
      if (!reason) return room;
      live.mustReload = true;
      if (!(await this.store.remove(room, reason))) continue;
      live.close(reason);
      this.log.info({ room: live.code, reason }, "room closed");
      return undefined;
    }
  }

  /** Stops sending a room's news to a follower. */
  unfollow(live: LiveRoom, follower: Follower): void {
    live.remove(follower);
    this.#release(live);
  }

  /** Reads the room from the store, and tells its followers of anything new. */
  async #load(live: LiveRoom): Promise<Snapshot> {
    const stored = await this.store.load(live.code);
    if (!stored) {
      // Another node closed it, and word of why has not come.
      const known = live.latest?.room;
      if (known) live.close(known.game || expiresAt(known, this.settings) <= Date.now() ? "expired" : "cancelled");
      throw noSuchRoom(live.code);
    }
    live.reconcile(stored);
    live.mustReload = false;
    return stored;
  }

  /** Stores the next version; `undefined` if somebody else got there first. */
  async #save(live: LiveRoom, before: Room | undefined, room: Room, { now }: Moment): Promise<Snapshot | undefined> {
    const after = new Snapshot({ ...room, version: room.version + 1, updatedAt: now }, live.latest);
    const checkBy =
      !before || bringsDeadlineForward(before, room) ? nextCheck(after.room, this.settings, now) : undefined;
    // This stays set after a conflict, and after a failure, whose outcome is unknown.
    live.mustReload = true;
    const startedAt = performance.now();
    try {
      if (!(await this.store.save(before, after, checkBy))) return undefined;
    } catch (error) {
      this.outages.noteFailure();
      throw error;
    }
    live.mustReload = false;
    this.metrics.saved(before, after.room, performance.now() - startedAt);
    return after;
  }

  async #settleClock(live: LiveRoom, room: Room): Promise<void> {
    await this.outages.checkIn();
    const moment = thisMoment();
    const judged = await this.#save(live, room, judgeClock(room, this.outages.lastEndedAt, moment), moment);
    if (judged) live.announce(judged);
  }

  #wake(code: string): LiveRoom | undefined {
    if (!isRoomCode(code)) return undefined;
    const live = new LiveRoom(code, this.presence);
    this.#live.set(code, live);
    return live;
  }

  #release(live: LiveRoom): void {
    if (live.followers.size > 0 || !live.queue.isIdle || this.#live.get(live.code) !== live) return;
    this.#live.delete(live.code);
    this.store.peers.unsubscribe(live.code);
  }
}

/** The changed room, or the same one if the change is refused. */
function attempt(change: Change, room: Room, moment: Moment): Room {
  try {
    return change(room, moment);
  } catch (error) {
    if (error instanceof Refusal) return room;
    throw error;
  }
}

function noSuchRoom(code: string): Refusal {
  return new Refusal("room_not_found", `There is no room ${quote(code)}. Check the code: it has six characters.`);
}
