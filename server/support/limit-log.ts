import type { Clock } from "./clock.js";
import type { Log } from "./log.js";

const PERIOD_MS = 60_000;
/** How many different lines are named in one period. Any more are only counted. */
const MOST_NAMED = 100;

/** One address that has reached one limit. */
interface LimitReached {
  readonly address: string;
  /** What the client is told, or would be. It is one of a few fixed sentences. */
  readonly limit: string;
  /** The player's id, if the connection has said who it is. */
  readonly player?: string;
}

/** A request that was refused for its `Host` or `Origin`. */
interface SiteRefused {
  readonly address: string;
  /** Names the host or the origin, and the remedy. */
  readonly reason: string;
}

/**
 * Logs limits and refused sites. In each minute an address gets one line for a limit at once, and one at the end
 * with how often it happened again. So no flood makes more than about 200 lines a minute.
 */
export class LimitLog {
  readonly #log: Log;
  readonly #clock: Clock;
  readonly #named = new Map<string, { readonly message: string; readonly first: object; times: number }>();
  #unnamed = 0;
  #cancelFlush: (() => void) | undefined;

  constructor(log: Log, clock: Clock) {
    this.#log = log;
    this.#clock = clock;
  }

  note(reached: LimitReached): void {
    this.#count(`${reached.address} ${reached.limit}`, "limit reached", reached);
  }

  noteRefusal(refused: SiteRefused): void {
    this.#count(refused.reason, "request refused", refused);
  }

  #count(key: string, message: string, fields: object): void {
    this.#cancelFlush ??= this.#clock.after(PERIOD_MS, () => this.flush());
    const known = this.#named.get(key);
    if (known) {
      known.times++;
    } else if (this.#named.size < MOST_NAMED) {
      this.#named.set(key, { message, first: fields, times: 0 });
      this.#log.info(fields, message);
    } else {
      this.#unnamed++;
    }
  }

  /** Logs the counts so far, and ends the period. */
  flush(): void {
    for (const { message, first, times } of this.#named.values()) {
      if (times > 0) this.#log.info({ ...first, times }, `${message} again`);
    }
    if (this.#unnamed > 0) this.#log.info({ times: this.#unnamed }, "limits reached by other addresses");
    this.#named.clear();
    this.#unnamed = 0;
    this.#cancelFlush?.();
    this.#cancelFlush = undefined;
  }
}
