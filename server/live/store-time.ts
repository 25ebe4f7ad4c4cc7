import type { StoreState } from "../clocks/check-ins.js";
import type { Clock } from "../support/clock.js";

/** Stores give the time to about a millisecond. */
const PRECISION_MS = 1;

/** The store's time, carried on between check-ins by the monotonic clock. This node's system time plays no part. */
export class StoreTime {
  readonly #clock: Clock;
  #wallOffset = 0;
  #gameOffset = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** For dates and expiry, in whole milliseconds since 1970. */
  wallTime(): number {
    return Math.floor(this.#clock.monotonic() + this.#wallOffset);
  }

  /** For turns and outages. It does not follow the wall time back. */
  gameTime(): number {
    return Math.floor(this.#clock.monotonic() + this.#gameOffset);
  }

  /** The store read its time between two monotonic times. Corrects this node's by as little as agrees with that. */
  adjust({ wallTime, gameTime }: StoreState, sentAt: number, receivedAt: number): void {
    const corrected = (offset: number, time: number): number =>
      Math.min(Math.max(offset, time - receivedAt), time + PRECISION_MS - sentAt);
    this.#wallOffset = corrected(this.#wallOffset, wallTime);
    this.#gameOffset = corrected(this.#gameOffset, gameTime);
  }
}
