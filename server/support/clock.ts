/** The time and timers. They are handed to the server, so that a test can move time on without waiting. */
export interface Clock {
  /** The system's time, in milliseconds since 1970. */
  now(): number;
  /** Milliseconds that only go forwards, whatever is done to the system's time. At first they are close to `now`. */
  monotonic(): number;
  /** Runs a task once, after a delay. Returns a function that cancels it. */
  after(delayMs: number, task: () => Promise<void> | void): () => void;
}

const { timeOrigin } = performance;

/** The real clock. */
export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  monotonic: () => timeOrigin + performance.now(),
  after(delayMs, task) {
    const timer = setTimeout(task, delayMs);
    return () => clearTimeout(timer);
  },
};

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
  adjust({ wallTime, gameTime }: Record<"wallTime" | "gameTime", number>, sentAt: number, receivedAt: number): void {
    const corrected = (offset: number, time: number): number =>
      Math.min(Math.max(offset, time - receivedAt), time + PRECISION_MS - sentAt);
    this.#wallOffset = corrected(this.#wallOffset, wallTime);
    this.#gameOffset = corrected(this.#gameOffset, gameTime);
  }
}
