import type { Peers } from "../store/peers.js";

/** The sweep checks in several times a second, so a longer silence means that this node stood still. */
const LONGEST_SILENCE_MS = 1000;

/** Knows when play was last impossible: a node was starting, stood still, or could not use the store. */
export class Outages {
  /** When the latest outage that any node has seen ended. */
  lastEndedAt = Date.now();
  readonly #peers: Peers;
  /** When this node was last known to be well; never, after a failure. */
  #wellAt = Date.now();

  constructor(peers: Peers) {
    this.#peers = peers;
  }

  /** Notes that the store has failed. */
  noteFailure(): void {
    this.#wellAt = 0;
  }

  /** Reports an outage of this node's, if one has just ended, and learns of the others'. */
  async checkIn(): Promise<void> {
    // The store's answer may itself be what was slow, so look again after it.
    do {
      if (this.#wasDown()) this.lastEndedAt = Math.max(this.lastEndedAt, Date.now());
      this.#wellAt = Date.now();
      try {
        this.lastEndedAt = Math.max(await this.#peers.shareOutage(this.lastEndedAt), this.lastEndedAt);
      } catch (error) {
        this.noteFailure();
        throw error;
      }
    } while (this.#wasDown());
  }

  #wasDown(): boolean {
    return Date.now() - this.#wellAt > LONGEST_SILENCE_MS;
  }
}
