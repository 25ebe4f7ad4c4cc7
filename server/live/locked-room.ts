import { quote } from "@tictactoe/shared/text";
import type { Clock } from "../clock.js";
import { expiresAt, type Lifetimes } from "../model/expiry.js";
import { outagesSince } from "../model/outages.js";
import type { ChangeContext } from "../model/play.js";
import { isSeated, isWaitingForMatch, type Room } from "../model/room.js";
import { shownEnd, turnOf } from "../model/turn-clock.js";
import { requireVisible } from "../model/variants.js";
import { planRemoval, planWrite } from "../model/write.js";
import { Refusal } from "../refusal.js";
import type { RoomStore } from "../store/room-store.js";
import type { Log } from "../telemetry/log.js";
import type { Metrics } from "../telemetry/metrics.js";
import type { CheckIns } from "./check-ins.js";
import { EncodedRoom } from "./encoded-room.js";
import type { Follower } from "./follower.js";
import type { LiveRoom } from "./live-room.js";
import type { Presence } from "./presence.js";
import type { Stays } from "./stays.js";
import type { StoreTime } from "./store-time.js";

/** Turns a room into its next value. Returns the same room to change nothing, or throws a `Refusal`. */
export type Change = (room: Room, context: ChangeContext) => Room;

/** The change that only reads. */
export const unchanged: Change = (room) => room;

/** What loading, saving and announcing a room take. */
export interface RoomDependencies {
  readonly store: RoomStore;
  readonly clock: Clock;
  readonly time: StoreTime;
  readonly newContext: () => ChangeContext;
  readonly lifetimes: Lifetimes;
  readonly presence: Presence;
  readonly stays: Stays;
  readonly checkIns: CheckIns;
  readonly log: Log;
  readonly metrics: Metrics;
}

/** A room whose lock is held. `Hub.withLock` hands one to a task, and it is good until that task ends. */
export class LockedRoom {
  readonly #live: LiveRoom;
  readonly #with: RoomDependencies;

  constructor(live: LiveRoom, dependencies: RoomDependencies) {
    this.#live = live;
    this.#with = dependencies;
  }

  /** Load, change, save, announce. It starts again if another node saved first. The asker hears before the rest. */
  async change(change: Change, asker?: Follower): Promise<Room> {
    const live = this.#live;
    for (;;) {
      const cached = live.mustReload ? undefined : live.latest;
      const before = cached ?? (await this.#load(asker));
      if (asker) requireVisible(before.room, asker.variants);
      const context = this.#with.newContext();
      const changed = cached ? unlessRefused(change, before.room, context) : change(before.room, context);
      if (cached && changed === before.room) {
        // Only a write would show that the cached room is out of date, so any other answer needs the store's copy.
        live.mustReload = true;
        continue;
      }
      const after = changed === before.room ? before : await this.#save(before.room, changed, context);
      if (!after) continue;
      asker?.replyWithRoom(after);
      live.announce(after, asker);
      return after.room;
    }
  }

  /** Applies a change to a room that has just been loaded. Returns nothing if another node has saved since. */
  async changeIfCurrent(loaded: Room, change: (context: ChangeContext) => Room): Promise<Room | undefined> {
    const context = this.#with.newContext();
    const changed = change(context);
    if (changed === loaded) return loaded;
    const after = await this.#save(loaded, changed, context);
    if (after) this.#live.announce(after);
    return after?.room;
  }

  /** Applies a change for somebody who follows the room from then on. */
  async follow(change: Change, asker: Follower, isSpectating = false): Promise<Room> {
    await this.#with.store.peers.subscribe(this.#live.code);
    const room = await this.change(change, asker);
    if (isSpectating) this.#live.add(asker, true);
    else await this.#addFollower(room, asker);
    return room;
  }

  /** Whether a follower asked to count as a spectator, whatever seat its player has. */
  isSpectating(follower: Follower): boolean {
    return this.#live.isSpectating(follower);
  }

  /** Counts a follower that was spectating as its player from now on. */
  async stopSpectating(follower: Follower): Promise<void> {
    const room = this.#live.latest?.room;
    if (room && this.isSpectating(follower)) await this.#addFollower(room, follower);
  }

  unfollow(follower: Follower): void {
    this.#live.remove(follower);
  }

  /** Saves a new room, for its creator to follow. Returns nothing if its code, or one of its claims, is taken. */
  async open(make: (code: string, context: ChangeContext) => Room, asker: Follower): Promise<Room | undefined> {
    const { store, presence, newContext, log } = this.#with;
    const live = this.#live;
    await store.peers.subscribe(live.code);
    const context = newContext();
    const room = make(live.code, context);
    if (isWaitingForMatch(room)) await presence.addPlayer(live, asker.player.id);
    const opened = await this.#save(undefined, room, context);
    if (!opened) return undefined;
    live.add(asker);
    asker.replyWithRoom(opened);
    live.announce(opened, asker);
    log.info({ room: live.code, opponent: room.opponent }, "room opened");
    await Promise.allSettled([this.#noteArrival(opened.room, asker.player.id)]);
    return opened.room;
  }

  /** Closes the room if `reasonFor` gives a reason to. Returns the room if it stays open. */
  async closeIf(reasonFor: (room: Room) => Promise<string | undefined>): Promise<Room | undefined> {
    const live = this.#live;
    for (;;) {
      const room = await this.change(unchanged);
      const reason = await reasonFor(room);
      if (!reason) return room;
      live.mustReload = true;
      if (!(await this.#with.store.remove(planRemoval(room, reason)))) continue;
      live.close(reason);
      this.#with.log.info({ room: live.code, reason }, "room closed");
      return undefined;
    }
  }

  async #addFollower(room: Room, follower: Follower): Promise<void> {
    const { id } = follower.player;
    this.#live.add(follower);
    if (!isSeated(room, id)) return;
    // The follower has been answered. If these fail, the next round of presence makes up for it.
    await Promise.allSettled([this.#with.presence.addPlayer(this.#live, id), this.#noteArrival(room, id)]);
  }

  /** Reads the room from the store, and tells its followers of anything new. */
  async #load(asker?: Follower): Promise<EncodedRoom> {
    const { store, time, lifetimes } = this.#with;
    const live = this.#live;
    const room = await store.load(live.code);
    if (!room) {
      // Another node closed it, and its message with the reason was missed.
      const known = live.latest?.room;
      if (known) live.close(known.game || expiresAt(known, lifetimes) <= time.wallTime() ? "expired" : "cancelled");
      throw noSuchRoom(live.code);
    }
    const isSent = asker || (live.followers.size > 0 && live.latest?.room.version !== room.version);
    const loaded = new EncodedRoom(room, time, isSent ? await this.#shownEnd(room) : undefined);
    live.reconcile(loaded);
    live.mustReload = false;
    return loaded;
  }

  /** Stores the next version. Returns nothing if another node stored one first. */
  async #save(before: Room | undefined, changed: Room, context: ChangeContext): Promise<EncodedRoom | undefined> {
    const { store, clock, time, lifetimes, checkIns, metrics } = this.#with;
    const write = planWrite(before, changed, context, lifetimes);
    // This stays set after a conflict, and after a failure, when the write may or may not have happened.
    this.#live.mustReload = true;
    const startedAt = clock.monotonic();
    try {
      if (!(await store.save(write))) return undefined;
    } catch (error) {
      checkIns.noteFailure();
      throw error;
    }
    this.#live.mustReload = false;
    metrics.saved(before, write, clock.monotonic() - startedAt);
    return new EncodedRoom(write.room, time);
  }

  /** The turn's deadline, if an outage may have put it off. */
  async #shownEnd(room: Room): Promise<number | undefined> {
    const { store, time, checkIns } = this.#with;
    const turn = turnOf(room);
    const outages = turn ? outagesSince(turn.startedAt, checkIns.outages) : [];
    if (!turn || outages.length === 0) return undefined;
    const { stays } = checkIns.evidence(await store.peers.staysIn(room.code));
    return shownEnd(turn, outages, stays, time.gameTime());
  }

  async #noteArrival(room: Room, player: string): Promise<void> {
    const { store, time, stays } = this.#with;
    await stays.noteArrival(this.#live, player);
    // The sweep may have put an overdue turn off until the latest that its player could come back.
    const turn = turnOf(room);
    const now = time.gameTime();
    if (turn?.player === player && turn.announcedEnd < now) await store.reschedule("clock", room, now);
  }
}

/** The refusal for a code that names no room. */
export function noSuchRoom(code: string): Refusal {
  return new Refusal("room_not_found", `There is no room ${quote(code)}. Check the code: it has six characters.`);
}

/** The changed room, or the same one if the change is refused. */
function unlessRefused(change: Change, room: Room, context: ChangeContext): Room {
  try {
    return change(room, context);
  } catch (error) {
    if (error instanceof Refusal) return room;
    throw error;
  }
}
