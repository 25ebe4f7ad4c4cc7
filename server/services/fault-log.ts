import { StoreFailure } from "../store/room-store.js";
import type { Clock } from "../support/clock.js";
import type { Log } from "../support/log.js";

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
