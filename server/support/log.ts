import type { Clock } from "../support/clock.js";
import { StoreFailure } from "./errors.js";

type LogMethod = (fields: object, message: string) => void;

/** Where the server writes its log. A `pino` logger fits. */
export interface Log {
  debug: LogMethod;
  info: LogMethod;
  warn: LogMethod;
  error: LogMethod;
}

const ignore: LogMethod = () => {};

/** A log that keeps nothing. */
export const SILENT: Log = { debug: ignore, info: ignore, warn: ignore, error: ignore };

const QUIET_MS = 5000;

/** Logs every bug. A failing store fails every request, so that is logged at most once in five seconds. */
export function faultLog(log: Log, clock: Clock): (error: unknown) => void {
  let quietUntil = 0;
  return (error) => {
    if (!(error instanceof StoreFailure)) {
      log.error({ err: error }, "bug");
    } else if (clock.monotonic() >= quietUntil) {
      quietUntil = clock.monotonic() + QUIET_MS;
      log.error({ cause: error.message }, "the store is failing");
    }
  };
}

const PERIOD_MS = 60_000;
/** How many different lines are named in one period. Any more are only counted. */
const MOST_NAMED = 100;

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

  /** `limit` is what the client is told, or would be: one of a few fixed sentences. */
  note(reached: { address: string; limit: string; player?: string }): void {
    this.#count(`${reached.address} ${reached.limit}`, "limit reached", reached);
  }

  /** `reason` names the `Host` or `Origin` that was refused, and the remedy. */
  noteRefusal(refused: { address: string; reason: string }): void {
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
