import type { Follower, Quotas } from "../core/followers.js";
import { Refusal } from "../support/errors.js";
import type { AddressUsage } from "./admission.js";

const FOLLOWING_RETRY_MS = 5000;
/** How many wrong codes an address may repeat without their counting again. */
const WRONG_CODES_KEPT = 16;

/** One connection's limits on rooms, games and wrong codes. `address` is missing while limits are lifted. */
export class ConnectionQuotas implements Quotas {
  readonly #caller: Follower;
  readonly #maxFollowed: number;
  readonly #address: AddressUsage | undefined;

  constructor(caller: Follower, maxFollowed: number, address: AddressUsage | undefined) {
    this.#caller = caller;
    this.#maxFollowed = maxFollowed;
    this.#address = address;
  }

  checkFollowing(code: string | undefined): void {
    const { following } = this.#caller;
    if (following.size < this.#maxFollowed || (code && following.has(code))) return;
    const message = `A connection may follow ${this.#maxFollowed} rooms and tournaments. Leave one first.`;
    throw new Refusal("rate_limited", message, FOLLOWING_RETRY_MS);
  }

  countNewRoom(rooms = 1, games = 1): void {
    const { id } = this.#caller.player;
    const waitMs = this.#address?.newRooms.waitFor(id, rooms);
    if (waitMs) throw new Refusal("rate_limited", "Your address is opening rooms too fast. Wait a moment.", waitMs);
    this.countGame(games);
    this.#address?.newRooms.take(id, rooms);
  }

  countGame(games = 1): void {
    const { id } = this.#caller.player;
    const waitMs = this.#address?.newGames.waitFor(id, games);
    if (waitMs) throw new Refusal("rate_limited", "Your address has started too many games today. Try later.", waitMs);
    this.#address?.newGames.take(id, games);
  }

  /** Counts a wrong code, unless the address has just tried it: a repeat is not a new guess. */
  countUnknownCode(code: string): void {
    if (!this.#address || this.#address.wrongCodes.includes(code)) return;
    const { unknownCodes, wrongCodes } = this.#address;
    unknownCodes.take(this.#caller.player.id);
    if (wrongCodes.push(code) > WRONG_CODES_KEPT) wrongCodes.shift();
  }

  /** How long the caller must wait, if too many wrong codes have been tried. */
  get guessWaitMs(): number {
    return this.#address?.unknownCodes.waitFor(this.#caller.player.id) ?? 0;
  }

  /**
   * Refuses a code from an address that has been guessing. A good code is refused too, or the answer would show which
   * are good. Only what the connection follows, or its player takes part in, is let through.
   */
  async checkGuess(code: string, takesPart: () => Promise<boolean>): Promise<void> {
    const waitMs = this.guessWaitMs;
    if (this.#caller.following.has(code) || (await takesPart())) return;
    throw new Refusal("rate_limited", "Your address has tried too many wrong codes. Wait a moment.", waitMs);
  }
}
