import type { Log } from "../telemetry/log.js";

/** The secret that a server asks of `admin`. With none, it lets nobody in. */
export function adminSecretFor(_home: string, _log?: Log): string | undefined {
  return process.env.TICTACTOE_ADMIN_TOKEN;
}
