import type { Clock } from "../support/clock.js";

/** Pinging this many takes about 10 ms. Smaller batches would wake an idle server more often. */
const BATCH_SIZE = 250;
/** Enough for the default `maxConnections`. Beyond that the batches grow. */
const BATCHES = 80;

interface Pinged {
  heartbeat(): void;
}

/** Spreads pings over the period, in batches. A connection stays in its batch, so it has a whole period to answer. */
export class Heartbeat {
  readonly #batches = Array.from({ length: BATCHES }, () => new Set<Pinged>());
  readonly #cancels = new Set<() => void>();
  readonly #clock: Clock;
  readonly #periodMs: number;

  constructor(clock: Clock, periodMs: number) {
    this.#clock = clock;
    this.#periodMs = periodMs;
  }

  add(connection: Pinged): void {
    const batch =
      this.#batches.find(({ size }) => size < BATCH_SIZE) ??
      this.#batches.reduce((smallest, each) => (each.size < smallest.size ? each : smallest));
    batch.add(connection);
  }

  delete(connection: Pinged): void {
    this.#batches.some((batch) => batch.delete(connection));
  }

  /** Pings the first batch now, and each of the others at its own time in the period. */
  startPeriod(): void {
    for (const [index, batch] of this.#batches.entries()) {
      if (index === 0) ping(batch);
      else if (batch.size > 0) this.#pingAfter((index * this.#periodMs) / BATCHES, batch);
    }
  }

  /** Cancels the pings that are still to come. */
  stop(): void {
    for (const cancel of this.#cancels) cancel();
  }

  #pingAfter(delayMs: number, batch: Set<Pinged>): void {
    const cancel = this.#clock.after(delayMs, () => {
      this.#cancels.delete(cancel);
      ping(batch);
    });
    this.#cancels.add(cancel);
  }
}

function ping(batch: Set<Pinged>): void {
  for (const connection of batch) connection.heartbeat();
}
