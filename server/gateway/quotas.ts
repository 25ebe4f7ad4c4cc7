import { Refusal } from "../refusal.js";
import type { AddressUsage } from "./admission.js";

const FOLLOWING_RETRY_MS = 5000;

/** One connection's limits on rooms. Each check throws `rate_limited`. `address` is missing while limits are lifted. */
export class Quotas {
  readonly #following: ReadonlySet<string>;
  readonly #maxFollowed: number;
  readonly #address: AddressUsage | undefined;

  constructor(following: ReadonlySet<string>, maxFollowed: number, address: AddressUsage | undefined) {
    this.#following = following;
    this.#maxFollowed = maxFollowed;
    this.#address = address;
  }

  /** Refuses to follow one room too many. With no code, the room is a new one. */
  checkFollowing(code: string | undefined): void {
    if (this.#following.size < this.#maxFollowed || (code && this.#following.has(code))) return;
    const message = `A connection may follow ${this.#maxFollowed} rooms. Leave one first.`;
    throw new Refusal("rate_limited", message, FOLLOWING_RETRY_MS);
  }

  /** Counts a new room against the address, unless that is opening them too fast. */
  countNewRoom(): void {
    const waitMs = this.#address?.newRooms.take();
    if (waitMs) throw new Refusal("rate_limited", "Your address is opening rooms too fast. Wait a moment.", waitMs);
  }

  countUnknownCode(): void {
    this.#address?.unknownCodes.take();
  }

  /** Whether the address has tried too many wrong codes. */
  get isGuessing(): boolean {
    return Boolean(this.#address?.unknownCodes.waitMs);
  }

  /**
   * Refuses a code from an address that has been guessing. A good code is refused too, or the answer would show which
   * are good. Only the rooms that the connection follows, or has a seat in, are let through.
   */
  async checkGuess(code: string, hasSeat: () => Promise<boolean>): Promise<void> {
    const waitMs = this.#address?.unknownCodes.waitMs;
    if (this.#following.has(code) || (await hasSeat())) return;
    throw new Refusal("rate_limited", "Your address has tried too many wrong codes. Wait a moment.", waitMs);
  }
}
