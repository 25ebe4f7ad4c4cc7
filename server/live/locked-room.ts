import type { CheckIns } from "../clocks/clocks.js";
import { shownEnd, turnOf } from "../clocks/deadlines.js";
import { outagesSince } from "../clocks/outages.js";
import type { Stays } from "../clocks/stays.js";
import { expiresAt, type Lifetimes } from "../model/expiry.js";
import type { ChangeContext } from "../model/play.js";
import type { Presence } from "../rooms/presence.js";
import { hasTournamentResult, isSeated, isWaitingForMatch, type Room } from "../rooms/room.js";
import { planRemoval, planWrite } from "../rooms/write.js";
import type { RoomStore } from "../store/room-store.js";
import type { Clock } from "../support/clock.js";
import type { Log } from "../support/log.js";
import type { Metrics } from "../support/metrics.js";
import { EncodedRoom } from "./encoded-room.js";
import { logRoomWrite } from "./event-log.js";
import type { Follower } from "./follower.js";
import type { LiveRoom } from "./live-room.js";
import { type Change, LockedValue } from "./locked-value.js";
import type { StoreTime } from "./store-time.js";
import { noSuchRoom } from "./unknown-codes.js";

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
  /** Told of each game that ends in a write of this node's. The room's lock is held. */
  readonly onGameEnded: (room: Room) => void;
}

/** A room whose lock is held. */
export class LockedRoom extends LockedValue<Room, LiveRoom> {
  readonly #with: RoomDependencies;

  constructor(live: LiveRoom, dependencies: RoomDependencies) {
    super(live, dependencies.newContext);
    this.#with = dependencies;
  }

  /** Applies a change for somebody who follows the room from then on. */
  async follow(change: Change<Room>, asker: Follower, isSpectating = false): Promise<Room> {
    await this.#with.store.peers.subscribe(this.live.code);
    const room = await this.change(change, asker);
    if (isSpectating) this.live.add(asker, true);
    else await this.#addFollower(room, asker);
    return room;
  }

  /** Whether a follower asked to count as a spectator, whatever seat its player has. */
  isSpectating(follower: Follower): boolean {
    return this.live.isSpectating(follower);
  }

  /** Counts a follower that was spectating as its player from now on. */
  async stopSpectating(follower: Follower): Promise<void> {
    const room = this.live.latest?.value;
    if (room && this.isSpectating(follower)) await this.#addFollower(room, follower);
  }

  /** Saves a new room, for its creator to follow. Returns nothing if its code, or one of its claims, is taken. */
  async open(make: (code: string, context: ChangeContext) => Room, asker: Follower): Promise<Room | undefined> {
    const { store, presence, newContext } = this.#with;
    const { live } = this;
    await store.peers.subscribe(live.code);
    const context = newContext();
    const room = make(live.code, context);
    if (isWaitingForMatch(room)) await presence.addPlayer(live, asker.player.id);
    const opened = await this.create(room, context, asker);
    if (!opened) return undefined;
    await Promise.allSettled([this.#noteArrival(opened, asker.player.id)]);
    return opened;
  }

  protected async read(asker: Follower | undefined): Promise<EncodedRoom> {
    const { store, time, lifetimes } = this.#with;
    const { live } = this;
    const room = await store.load(live.code);
    if (!room) {
      // Another node closed it, and its message with the reason was missed.
      const known = live.latest?.value;
      if (known) live.close(likelyReasonForClosing(known, lifetimes, time.wallTime()));
      throw noSuchRoom(live.code);
    }
    const isSent = asker || (live.followers.size > 0 && live.latest?.value.version !== room.version);
    return new EncodedRoom(room, time, isSent ? await this.#shownEnd(room) : undefined);
  }

  protected async write(
    before: Room | undefined,
    changed: Room,
    context: ChangeContext,
    asker: Follower | undefined,
  ): Promise<EncodedRoom | undefined> {
    const { store, clock, time, lifetimes, checkIns, log, metrics, onGameEnded } = this.#with;
    const write = planWrite(before, changed, context, lifetimes);
    const startedAt = clock.monotonic();
    try {
      if (!(await store.save(write))) return undefined;
    } catch (error) {
      checkIns.noteFailure();
      throw error;
    }
    metrics.saved(before, write, clock.monotonic() - startedAt);
    logRoomWrite(log, before, write, asker);
    if (write.archive) onGameEnded(write.room);
    return new EncodedRoom(write.room, time);
  }

  protected async remove(room: Room, reason: string): Promise<boolean> {
    const isRemoved = await this.#with.store.remove(planRemoval(room, reason));
    if (isRemoved) this.#with.log.info({ room: room.code, reason }, "room closed");
    return isRemoved;
  }

  async #addFollower(room: Room, follower: Follower): Promise<void> {
    const { id } = follower.player;
    this.live.add(follower);
    if (!isSeated(room, id)) return;
    // The follower has been answered. If these fail, the next round of presence makes up for it.
    await Promise.allSettled([this.#with.presence.addPlayer(this.live, id), this.#noteArrival(room, id)]);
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
    await stays.noteArrival(this.live, player);
    // The sweep may have put an overdue turn off until the latest that its player could come back.
    const turn = turnOf(room);
    const now = time.gameTime();
    if (turn?.player === player && turn.announcedEnd < now) await store.reschedule("clock", room, now);
  }
}

function likelyReasonForClosing(room: Room, lifetimes: Lifetimes, now: number): string {
  if (hasTournamentResult(room)) return "finished";
  return room.game || expiresAt(room, lifetimes) <= now ? "expired" : "cancelled";
}
