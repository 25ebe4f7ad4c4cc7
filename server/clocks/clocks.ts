import type { StoreTime } from "../live/store-time.js";
import type { Peers } from "../store/peers.js";
import { readSockets } from "../support/batches.js";
import type { Clock } from "../support/clock.js";
import {
  hasHealthyPeer,
  type Interval,
  outagesAtStart,
  outagesIn,
  outagesOfDeadNodes,
  type Report,
  type StoreState,
  silencesUntil,
} from "./check-ins.js";
import type { Evidence } from "./deadlines.js";
import type { NodeHealth } from "./node-health.js";
import { addOutage, endStaysOfDead, type Outage, type Stay } from "./outages.js";

/** The pause between check-ins while any clock runs, and while none does. */
const PAUSE_MS = { timed: 100, idle: 250 };

/** This node's check-ins with the store, which give it the time, and tell it of every outage and of the other nodes. */
export class CheckIns {
  /** Every outage that this node knows of, in no order. */
  outages: readonly Outage[] = [];
  readonly #peers: Peers;
  readonly #clock: Clock;
  readonly #time: StoreTime;
  readonly #health: NodeHealth;
  #report: Report = { aliveAt: undefined, outages: [], deadNodes: [] };
  /** The latest check-in that succeeded. `asOf` is the time that it vouched for. */
  #latest: { state: StoreState; sentAt: number; asOf: number } | undefined;
  #trouble: Interval["trouble"] = "none";

  constructor(peers: Peers, clock: Clock, time: StoreTime, health: NodeHealth) {
    this.#peers = peers;
    this.#clock = clock;
    this.#time = time;
    this.#health = health;
  }

  /** How long to wait before the next check-in. */
  get pauseMs(): number {
    return this.#latest?.state.nextClockAt === undefined ? PAUSE_MS.idle : PAUSE_MS.timed;
  }

  /** The time up to which clocks can be judged. */
  get asOf(): number {
    return this.#latest?.asOf ?? 0;
  }

  /** Whether the clock queue held a room that was due, at the latest check-in. */
  get isClockDue(): boolean {
    return (this.#latest?.state.nextClockAt ?? Infinity) <= this.asOf;
  }

  /** What a room's clock is judged by, given its stays. */
  evidence(stays: readonly Stay[]): Evidence {
    const { asOf, outages } = this;
    const state = this.#latest?.state;
    const living = [this.#peers.node, ...(state?.others ?? []).map(({ id }) => id)];
    const silences = state ? silencesUntil(asOf, state) : [];
    return { asOf, outages, silences, stays: endStaysOfDead(stays, living, outages) };
  }

  /** Notes that a request has failed, or that followers are missing updates. */
  noteFailure(): void {
    if (this.#trouble === "none") this.#trouble = "failure";
  }

  /** Checks in once. */
  async run(): Promise<void> {
    // After a stall, timers fire before sockets are read, and a move that was sent in time may be waiting in one.
    await readSockets();
    const sentAt = this.#clock.monotonic();
    let state: StoreState;
    try {
      state = await this.#peers.checkIn(this.#report);
    } catch (error) {
      this.noteFailure();
      this.#health.noteFailure(error);
      throw error;
    }
    const receivedAt = this.#clock.monotonic();
    this.#time.adjust(state, sentAt, receivedAt);
    if (this.#health.noteAnswer(receivedAt - sentAt, hasHealthyPeer(state))) this.#trouble = "disconnection";

    const seen = this.#ownOutages(state, receivedAt);
    this.#remember(state.outages);
    const own = this.#remember(seen);
    const ofDeadNodes = outagesOfDeadNodes(state, this.outages);
    this.#remember(ofDeadNodes);
    const outages = [...own, ...ofDeadNodes];
    this.#latest = { state, sentAt, asOf: this.#report.aliveAt ?? 0 };
    this.#report = { aliveAt: state.gameTime, outages, deadNodes: ofDeadNodes.map(({ node }) => node) };
    this.#trouble = "none";
  }

  /** Returns each outage as it stands once joined with those before it. */
  #remember(outages: readonly Outage[]): Outage[] {
    return outages.flatMap((outage) => {
      this.outages = addOutage(this.outages, outage);
      return this.outages.slice(-1);
    });
  }

  #ownOutages(state: StoreState, receivedAt: number): Outage[] {
    if (!this.#latest) return outagesAtStart(state);
    const { state: previous, sentAt } = this.#latest;
    const { pauseMs } = this;
    const interval = { from: previous.gameTime, pauseMs, elapsedMs: receivedAt - sentAt, trouble: this.#trouble };
    return outagesIn(interval, this.#peers.node, state, this.outages);
  }
}
