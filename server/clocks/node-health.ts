import { messageOf } from "@tictactoe/shared/text";
import type { LiveValue } from "../core/followers.js";
import type { Versioned } from "../live/encoded.js";
import type { LiveValues } from "../live/live-values.js";
import type { Clock } from "../support/clock.js";
import type { Log } from "../support/log.js";
import { SEND_AWAY_AFTER_MS } from "./check-ins.js";

/** A round trip to the store that takes longer than this is too slow to play through. */
const SLOW_MS = 500;
/** One stall of this node's own can spoil two check-ins in a row, and is over by the time that it is seen. */
const BAD_CHECK_INS = 3;

/** Judges from its check-ins whether this node can serve. If it cannot, and another may, it sends its followers away. */
export class NodeHealth {
  /** Why the node should be given no traffic, if it should not. */
  problem: string | undefined;
  readonly #followed: readonly LiveValues<LiveValue<Versioned>>[];
  readonly #clock: Clock;
  readonly #log: Log;
  #healthyAt: number;
  #badCheckIns = 0;

  constructor(followed: readonly LiveValues<LiveValue<Versioned>>[], clock: Clock, log: Log) {
    this.#followed = followed;
    this.#clock = clock;
    this.#log = log;
    this.#healthyAt = clock.monotonic();
  }

  /** Takes a check-in that failed. The node cannot see the others now, so it assumes that one of them serves. */
  noteFailure(error: unknown): void {
    this.problem = describeFailure(error);
    this.#noteBadCheckIn(true);
  }

  /** Takes a check-in that was answered. Returns whether the followers were sent away. */
  noteAnswer(roundTripMs: number, hasHealthyPeer: boolean): boolean {
    if (roundTripMs <= SLOW_MS) {
      this.problem = undefined;
      this.#healthyAt = this.#clock.monotonic();
      this.#badCheckIns = 0;
      return false;
    }
    if (this.#badCheckIns > 0) {
      const isNew = !this.problem;
      this.problem = `the store is slow (a round trip took ${Math.round(roundTripMs)} ms)`;
      if (isNew) this.#log.warn({}, `not ready: ${this.problem}`);
    }
    return this.#noteBadCheckIn(hasHealthyPeer);
  }

  #noteBadCheckIn(mayOthersServe: boolean): boolean {
    const hasLasted = this.#clock.monotonic() - this.#healthyAt >= SEND_AWAY_AFTER_MS;
    if (++this.#badCheckIns < BAD_CHECK_INS || !hasLasted || !mayOthersServe) return false;
    const values = this.#followed.flatMap((kind) => [...kind.all()]);
    const followers = new Set(values.flatMap((live) => [...live.followers]));
    const open = [...followers].filter(({ isOpen }) => isOpen);
    for (const follower of open) follower.askToReconnect();
    if (open.length > 0) this.#log.warn({ connections: open.length }, `asked followers to reconnect: ${this.problem}`);
    return true;
  }
}

/** The reason that `/readyz` gives for an error from the store. */
export function describeFailure(error: unknown): string {
  return `the store is failing (${messageOf(error)})`;
}
