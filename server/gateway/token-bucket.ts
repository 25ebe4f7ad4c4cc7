import type { Clock } from "../clock.js";

/** Allows a burst, and after it a steady rate. It has no timer: it refills whenever it is read. */
export class TokenBucket {
  readonly #perMs: number;
  readonly #burst: number;
  #tokens: number;
  readonly #clock: Clock;
  #refilledAt: number;

  constructor(perSecond: number, burst: number, clock: Clock) {
    this.#clock = clock;
    this.#refilledAt = clock.monotonic();
    this.#perMs = perSecond / 1000;
    this.#burst = burst;
    this.#tokens = burst;
  }

  /** Whether it has refilled completely. */
  get isFull(): boolean {
    return this.#refill() >= this.#burst;
  }

  /** How many milliseconds until there is a token; 0 if there is one now. */
  get waitMs(): number {
    return this.#waitFor(1);
  }

  /** Takes a token, or a part of one, and returns 0; or returns how long to wait for it. */
  take(cost = 1): number {
    const waitMs = this.#waitFor(cost);
    if (waitMs === 0) this.#tokens -= cost;
    return waitMs;
  }

  #waitFor(cost: number): number {
    return Math.max(0, Math.ceil((cost - this.#refill()) / this.#perMs));
  }

  #refill(): number {
    const now = this.#clock.monotonic();
    this.#tokens = Math.min(this.#burst, this.#tokens + (now - this.#refilledAt) * this.#perMs);
    this.#refilledAt = now;
    return this.#tokens;
  }
}
