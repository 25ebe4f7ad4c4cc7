import type { Clock } from "../clock.js";
import type { Peers } from "../store/peers.js";

/** The sweep checks in several times a second, so a longer silence means that this node stood still. */
const LONGEST_SILENCE_MS = 1000;

/** Knows when play was last impossible: a node was starting, stood still, or could not use the store. */
export class Outages {
  /** When the latest outage that any node has seen ended. */
  lastEndedAt: number;
  readonly #peers: Peers;
  /** When this node was last known to be healthy; never, after a failure. */
  #healthyAt: number;
  readonly #clock: Clock;

  constructor(peers: Peers, clock: Clock) {
    this.#clock = clock;
    this.lastEndedAt = this.#healthyAt = clock.now();
    this.#peers = peers;
  }

  /** Notes that the store has failed. */
  noteFailure(): void {
    this.#healthyAt = 0;
  }

  /** Reports an outage of this node's, if one has just ended, and learns of the others'. */
  async checkIn(): Promise<void> {
    // The store's answer may itself be what was slow, so look again after it.
    do {
      if (this.#wasDown()) this.lastEndedAt = Math.max(this.lastEndedAt, this.#clock.now());
      this.#healthyAt = this.#clock.now();
      try {
        this.lastEndedAt = Math.max(await this.#peers.shareOutage(this.lastEndedAt), this.lastEndedAt);
      } catch (error) {
        this.noteFailure();
        throw error;
      }
    } while (this.#wasDown());
  }

  #wasDown(): boolean {
    return this.#clock.now() - this.#healthyAt > LONGEST_SILENCE_MS;
  }
}
