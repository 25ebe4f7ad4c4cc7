import type { Log } from "./log.js";
import { StoreFailure } from "./store/room-store.js";

const QUIET_MS = 5000;

/** Logs every bug, and a failing store now and then: it fails every request, and one line says it all. */
export function faultLog(log: Log): (error: unknown) => void {
  let quietUntil = 0;
  return (error) => {
    if (!(error instanceof StoreFailure)) {
      log.error({ err: error }, "bug");
    } else if (Date.now() >= quietUntil) {
      quietUntil = Date.now() + QUIET_MS;
      log.error({ cause: error.message }, "the store is failing");
    }
  };
}
