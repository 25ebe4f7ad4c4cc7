import type { Clock } from "../clock.js";
import type { Log } from "./log.js";

const PERIOD_MS = 60_000;
/** How many pairs of address and limit are named in one period. Any more are only counted. */
const MOST_NAMED = 100;

/** One address that has reached one limit. */
interface LimitReached {
  readonly address: string;
  /** What the client is told, or would be. It is one of a few fixed sentences. */
  readonly limit: string;
  /** The player's id, if the connection has said who it is. */
  readonly player?: string;
}

/**
 * Logs the limits that are reached. In each minute an address gets one line for a limit at once, and one at the end
 * with how often it happened again. So no flood makes more than about 200 lines a minute.
 */
export class LimitLog {
  readonly #log: Log;
  readonly #clock: Clock;
  readonly #named = new Map<string, { readonly first: LimitReached; times: number }>();
  #unnamed = 0;
  #cancelFlush: (() => void) | undefined;

  constructor(log: Log, clock: Clock) {
    this.#log = log;
    this.#clock = clock;
  }

  note(reached: LimitReached): void {
    this.#cancelFlush ??= this.#clock.after(PERIOD_MS, () => this.flush());
    const key = `${reached.address} ${reached.limit}`;
    const known = this.#named.get(key);
    if (known) {
      known.times++;
    } else if (this.#named.size < MOST_NAMED) {
      this.#named.set(key, { first: reached, times: 0 });
      this.#log.info(reached, "limit reached");
    } else {
      this.#unnamed++;
    }
  }

  /** Logs the counts so far, and ends the period. */
  flush(): void {
    for (const { first, times } of this.#named.values()) {
      if (times > 0) this.#log.info({ ...first, times }, "limit reached again");
    }
    if (this.#unnamed > 0) this.#log.info({ times: this.#unnamed }, "limits reached by other addresses");
    this.#named.clear();
    this.#unnamed = 0;
    this.#cancelFlush?.();
    this.#cancelFlush = undefined;
  }
}
