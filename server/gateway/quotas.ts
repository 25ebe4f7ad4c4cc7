import { Refusal } from "../refusal.js";
import type { AddressUsage } from "./admission.js";

const FOLLOWING_RETRY_MS = 5000;
/**
 * The part of a new room that `tournament.enter` counts as. Two newcomers can hold a room open as long as anybody can.
 * Each later game replaces the one before, whose room closes within seconds where an ordinary one stays for a day.
 */
const ENTRY_COST = { first: 1 / 2, later: 1 / 256 };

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

  /** Refuses to follow one room or tournament too many. With no code, it is a new one. */
  checkFollowing(code: string | undefined): void {
    if (this.#following.size < this.#maxFollowed || (code && this.#following.has(code))) return;
    const message = `A connection may follow ${this.#maxFollowed} rooms and tournaments. Leave one first.`;
    throw new Refusal("rate_limited", message, FOLLOWING_RETRY_MS);
  }

  /** Counts a new room or tournament against the address, unless that is opening them too fast. */
  countNewRoom(cost = 1): void {
    const waitMs = this.#address?.newRooms.take(cost);
    if (waitMs) throw new Refusal("rate_limited", "Your address is opening rooms too fast. Wait a moment.", waitMs);
  }

  /** Counts somebody who becomes ready for a tournament's game, since that will open a room. */
  countEntry(isNewcomer: boolean): void {
    this.countNewRoom(isNewcomer ? ENTRY_COST.first : ENTRY_COST.later);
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
   * are good. Only what the connection follows, or its player takes part in, is let through.
   */
  async checkGuess(code: string, takesPart: () => Promise<boolean>): Promise<void> {
    const waitMs = this.#address?.unknownCodes.waitMs;
    if (this.#following.has(code) || (await takesPart())) return;
    throw new Refusal("rate_limited", "Your address has tried too many wrong codes. Wait a moment.", waitMs);
  }
}
