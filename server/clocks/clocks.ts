// All that the rest of the server asks about clocks. There are two promises: nobody loses time to a fault of the
// server's, and whoever does not move loses soon after the deadline.

import { messageOf } from "@tictactoe/shared/text";
import type { Follower } from "../core/followers.js";
import type { Services } from "../core/services.js";
import { addOutage, type Outage, type Report, type StoreState } from "../store/peers.js";
import { readSockets } from "../support/tasks.js";
import {
  HEALTHY_LAG_MS,
  hasHealthyPeer,
  type Interval,
  outagesAtStart,
  outagesIn,
  outagesOfDeadNodes,
  SEND_AWAY_AFTER_MS,
  silencesUntil,
} from "./check-ins.js";
import { type Evidence, shownEnd, type Turn } from "./deadlines.js";
import { endStaysOfDead, outagesOfStore, outagesSince, updateStays } from "./outages.js";

/** The pause between check-ins while any clock runs, and while none does. */
const PAUSE_MS = { timed: 100, idle: 250 };

/** A round trip to the store that takes longer than this is too slow to play through. */
const SLOW_MS = 500;

/** One stall of this node's own can spoil two check-ins in a row, and is over by the time that it is seen. */
const BAD_CHECK_INS = 3;

/** Nodes agree on the time far better than this. */
const SKEW_MS = 1000;

/** The periods in which no node served, in order, and the game time up to which all of them are known. */
export type Served = Pick<Evidence, "asOf" | "outages">;

/** This node's check-ins with the store give it the time, and tell it of every outage and of the other nodes. */
export class Clocks {
  /** Why the node should be given no traffic, if it should not. */
  problem: string | undefined;
  readonly #services: Services;
  readonly #followers: () => Iterable<Follower>;
  /** Every outage that this node knows of, in no order. */
  #outages: readonly Outage[] = [];
  #report: Report = { aliveAt: undefined, outages: [], deadNodes: [] };
  /** The latest check-in that succeeded. `asOf` is the time that it vouched for. */
  #latest: { state: StoreState; sentAt: number; asOf: number } | undefined;
  #trouble: Interval["trouble"] = "none";
  #healthyAt: number;
  #badCheckIns = 0;
  /** For each room, the ids of the players who were here at the last write of its stays, joined with commas. */
  readonly #recorded = new Map<string, string>();

  /** `followers` gives everybody who follows anything on this node. */
  constructor(services: Services, followers: () => Iterable<Follower>) {
    this.#services = services;
    this.#followers = followers;
    this.#healthyAt = services.clock.monotonic();
  }

  /** How long to wait before the next check-in. */
  get pauseMs(): number {
    return this.#latest?.state.nextClockAt === undefined ? PAUSE_MS.idle : PAUSE_MS.timed;
  }

  /** The time up to which clocks can be judged, if the clock queue held a room that was due by then. */
  get dueBy(): number | undefined {
    const { asOf = 0, state } = this.#latest ?? {};
    return (state?.nextClockAt ?? Infinity) <= asOf ? asOf : undefined;
  }

  /** What a tournament's time is judged by, and the deadlines in a list of rooms. */
  get served(): Served {
    return { asOf: this.#latest?.asOf ?? 0, outages: outagesOfStore(this.#outages) };
  }

  /** Whether another node, which was running at some wall time, is known to have stopped serving since. */
  hasGone(node: string, runningAt: number): boolean {
    const { others = [], wallTime = 0 } = this.#latest?.state ?? {};
    const record = others.find(({ id }) => id === node);
    return record ? !record.isConnected : wallTime > runningAt + SKEW_MS;
  }

  /** What a room's clock is judged by. */
  async evidenceIn(code: string): Promise<Evidence> {
    const { peers } = this.#services.store;
    const stays = await peers.staysIn(code);
    const { asOf = 0, state } = this.#latest ?? {};
    const living = [peers.node, ...(state?.others ?? []).map(({ id }) => id)];
    const silences = state ? silencesUntil(asOf, state) : [];
    return { asOf, outages: this.#outages, silences, stays: endStaysOfDead(stays, living, this.#outages) };
  }

  /** The deadline to show for a room's turn, if an outage may have put it off. */
  async shownEnd(code: string, turn: Turn): Promise<number | undefined> {
    const outages = outagesSince(turn.startedAt, this.#outages);
    if (outages.length === 0) return undefined;
    return shownEnd(turn, outages, (await this.evidenceIn(code)).stays, this.#services.time.gameTime());
  }

  /**
   * Returns what is left, at this moment, of any turn in a room that began `since` a time. A move cannot wait for the
   * next check-in, so this counts the outages that one would show now, and those that a silent node may yet report.
   */
  async msLeftIn(code: string, since: number): Promise<(turn: Turn) => number> {
    const { time, clock } = this.#services;
    const now = time.gameTime();
    const state = this.#latest?.state;
    const own = state ? this.#ownOutages({ ...state, gameTime: now }, clock.monotonic()) : [];
    const silences = state ? silencesUntil(now, state).filter(({ from }) => now - from > HEALTHY_LAG_MS) : [];
    const outages = outagesSince(since, [...this.#outages, ...own, ...silences]);
    const stays = outages.length > 0 ? (await this.evidenceIn(code)).stays : [];
    return (turn) => shownEnd(turn, outages, stays, now) - now;
  }

  /** Whether these are the players who were last recorded as following a room on this node. */
  hasRecorded(code: string, present: readonly string[]): boolean {
    return (this.#recorded.get(code) ?? "") === present.join();
  }

  /** Records who follows a timed room here, so that this node's outages count for them alone. The lock must be held. */
  async recordStays(code: string, present: readonly string[], arrived?: string): Promise<void> {
    const { store, time } = this.#services;
    const { node } = store.peers;
    const now = time.gameTime();
    // This matches no list of players, so after a failure they are recorded again.
    this.#recorded.set(code, "?");
    const own = (await store.peers.staysIn(code)).filter((stay) => stay.node === node);
    await store.peers.saveStays(code, updateStays(own, { node, present, arrived }, now));
    if (present.length > 0) this.#recorded.set(code, present.join());
    else this.#recorded.delete(code);
  }

  /** Notes that a request has failed, or that followers are missing updates. */
  noteFailure(): void {
    if (this.#trouble === "none") this.#trouble = "failure";
  }

  /** Checks in once. */
  async checkIn(): Promise<void> {
    const { store, clock, time } = this.#services;
    // After a stall, timers fire before sockets are read, and a move that was sent in time may be waiting in one.
    await readSockets();
    const sentAt = clock.monotonic();
    let state: StoreState;
    try {
      state = await store.peers.checkIn(this.#report);
    } catch (error) {
      this.noteFailure();
      this.problem = describeFailure(error);
      // The node cannot see the others now, so it assumes that one of them serves.
      this.#noteBadCheckIn(true);
      throw error;
    }
    const receivedAt = clock.monotonic();
    time.adjust(state, sentAt, receivedAt);
    this.#noteRoundTrip(receivedAt - sentAt, state);

    const seen = this.#ownOutages(state, receivedAt);
    this.#remember(state.outages);
    const own = this.#remember(seen);
    const ofDeadNodes = outagesOfDeadNodes(state, this.#outages);
    this.#remember(ofDeadNodes);
    const outages = [...own, ...ofDeadNodes];
    this.#latest = { state, sentAt, asOf: this.#report.aliveAt ?? 0 };
    this.#report = { aliveAt: state.gameTime, outages, deadNodes: ofDeadNodes.map(({ node }) => node) };
    this.#trouble = "none";
  }

  /** Returns each outage as it stands once joined with those before it. */
  #remember(outages: readonly Outage[]): Outage[] {
    return outages.flatMap((outage) => {
      this.#outages = addOutage(this.#outages, outage);
      return this.#outages.slice(-1);
    });
  }

  #ownOutages(state: StoreState, receivedAt: number): Outage[] {
    if (!this.#latest) return outagesAtStart(state);
    const { state: previous, sentAt } = this.#latest;
    const { pauseMs } = this;
    const interval = { from: previous.gameTime, pauseMs, elapsedMs: receivedAt - sentAt, trouble: this.#trouble };
    return outagesIn(interval, this.#services.store.peers.node, state, this.#outages);
  }

  #noteRoundTrip(ms: number, state: StoreState): void {
    const { clock, log } = this.#services;
    if (ms <= SLOW_MS) {
      this.problem = undefined;
      this.#healthyAt = clock.monotonic();
      this.#badCheckIns = 0;
      return;
    }
    if (this.#badCheckIns > 0) {
      const isNew = !this.problem;
      this.problem = `the store is slow (a round trip took ${Math.round(ms)} ms)`;
      if (isNew) log.warn({}, `not ready: ${this.problem}`);
    }
    if (this.#noteBadCheckIn(hasHealthyPeer(state))) this.#trouble = "disconnection";
  }

  /** A node that has long been unable to serve sends its followers away, if another may. Returns whether it did. */
  #noteBadCheckIn(mayOthersServe: boolean): boolean {
    const { clock, log } = this.#services;
    const hasLasted = clock.monotonic() - this.#healthyAt >= SEND_AWAY_AFTER_MS;
    if (++this.#badCheckIns < BAD_CHECK_INS || !hasLasted || !mayOthersServe) return false;
    const open = [...new Set(this.#followers())].filter(({ isOpen }) => isOpen);
    for (const follower of open) follower.askToReconnect();
    if (open.length > 0) log.warn({ connections: open.length }, `asked followers to reconnect: ${this.problem}`);
    return true;
  }
}

/** The reason that `/readyz` gives for an error from the store. */
export function describeFailure(error: unknown): string {
  return `the store is failing (${messageOf(error)})`;
}
