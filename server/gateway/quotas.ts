import type { Follower } from "../live/follower.js";
import { Refusal } from "../support/refusal.js";
import type { AddressUsage } from "./admission.js";

const FOLLOWING_RETRY_MS = 5000;
/**
 * The part of a new room that `tournament.enter` counts as. Two newcomers can hold a room open as long as anybody can.
 * Each later game replaces the one before, whose room closes within seconds where an ordinary one stays for a day.
 */
const ENTRY_COST = { first: 1 / 2, later: 1 / 256 };
/** How many wrong codes an address may repeat without their counting again. */
const WRONG_CODES_KEPT = 16;

/** One connection's limits on rooms and games. Each check throws `rate_limited`. `address` is missing while limits are lifted. */
export class Quotas {
  readonly #caller: Follower;
  readonly #maxFollowed: number;
  readonly #address: AddressUsage | undefined;

  constructor(caller: Follower, maxFollowed: number, address: AddressUsage | undefined) {
    this.#caller = caller;
    this.#maxFollowed = maxFollowed;
    this.#address = address;
  }

  /** Refuses to follow one room or tournament too many. With no code, it is a new one. */
  checkFollowing(code: string | undefined): void {
    const { following } = this.#caller;
    if (following.size < this.#maxFollowed || (code && following.has(code))) return;
    const message = `A connection may follow ${this.#maxFollowed} rooms and tournaments. Leave one first.`;
    throw new Refusal("rate_limited", message, FOLLOWING_RETRY_MS);
  }

  /** Counts a new room or tournament, and its first game, unless the address is past its limit on either. */
  countNewRoom(rooms = 1, games = 1): void {
    const { id } = this.#caller.player;
    const waitMs = this.#address?.newRooms.waitFor(id, rooms);
    if (waitMs) throw new Refusal("rate_limited", "Your address is opening rooms too fast. Wait a moment.", waitMs);
    this.countGame(games);
    this.#address?.newRooms.take(id, rooms);
  }

  /** Counts a new game, unless the address has started too many. */
  countGame(games = 1): void {
    const { id } = this.#caller.player;
    const waitMs = this.#address?.newGames.waitFor(id, games);
    if (waitMs) throw new Refusal("rate_limited", "Your address has started too many games today. Try later.", waitMs);
    this.#address?.newGames.take(id, games);
  }

  /** Counts somebody who becomes ready for a tournament's game. It takes two of them to start one. */
  countEntry(isNewcomer: boolean): void {
    this.countNewRoom(isNewcomer ? ENTRY_COST.first : ENTRY_COST.later, 1 / 2);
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
