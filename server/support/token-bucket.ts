import type { Clock } from "../support/clock.js";

/** The part of an address's allowance that is kept for players who are within their share. */
const RESERVE = 1 / 4;
/** A player's share of the address's burst and rate. */
const SHARE = 1 / 32;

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

  /** Takes a token, or a part of one, and returns 0; or returns how long to wait for it. */
  take(cost = 1): number {
    const waitMs = this.waitFor(cost);
    if (waitMs === 0) this.#tokens -= cost;
    return waitMs;
  }

  /** How many milliseconds until there are that many tokens; 0 if there are now. */
  waitFor(cost: number): number {
    return Math.max(0, Math.ceil((cost - this.#refill()) / this.#perMs));
  }

  #refill(): number {
    const now = this.#clock.monotonic();
    this.#tokens = Math.min(this.#burst, this.#tokens + (now - this.#refilledAt) * this.#perMs);
    this.#refilledAt = now;
    return this.#tokens;
  }
}

/** An address's bucket. A player who is past their share cannot take its reserve, so a loop leaves some for the rest. */
export class SharedBucket {
  readonly #all: TokenBucket;
  readonly #reserve: number;
  readonly #newShare: () => TokenBucket;
  /** By player's id. A share that is missing is full. */
  readonly #shares = new Map<string, TokenBucket>();

  constructor(perSecond: number, burst: number, clock: Clock) {
    this.#all = new TokenBucket(perSecond, burst, clock);
    this.#reserve = Math.floor(burst * RESERVE);
    this.#newShare = () => new TokenBucket(perSecond * SHARE, Math.max(1, burst * SHARE), clock);
  }

  /** How many milliseconds until the player may take that many tokens; 0 if they may now. */
  waitFor(playerId: string, cost = 1): number {
    const withinShare = Math.max(this.#all.waitFor(cost), this.#shares.get(playerId)?.waitFor(cost) ?? 0);
    return Math.min(withinShare, this.#all.waitFor(cost + this.#reserve));
  }

  /** Takes the tokens, if the address has them. */
  take(playerId: string, cost = 1): void {
    if (this.#all.take(cost) > 0) return;
    const share = this.#shares.get(playerId) ?? this.#newShare();
    share.take(cost);
    this.#shares.set(playerId, share);
  }

  /** Drops the shares that have refilled. Returns whether the whole bucket has. */
  prune(): boolean {
    for (const [playerId, { isFull }] of this.#shares) if (isFull) this.#shares.delete(playerId);
    return this.#all.isFull;
  }
}
