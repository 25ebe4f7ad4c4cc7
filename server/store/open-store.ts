import type { Clock } from "../clock.js";
import type { Settings } from "../settings.js";
import { StartupError } from "../startup-error.js";
import type { Log } from "../telemetry/log.js";
import type { RoomStore } from "./room-store.js";

/** Which store to open, and how. */
export interface StoreOptions extends Pick<Settings, "store" | "sync"> {
  /** The user that the process runs as, for the message about a file that it may not write. */
  readonly userId?: number;
}

/** Opens the store that the settings name, loading only its own driver. Rejects with `StartupError` if it cannot. */
export async function openStore({ store, sync, userId }: StoreOptions, log: Log, clock: Clock): Promise<RoomStore> {
  if (/^rediss?:/i.test(store)) return (await import("./redis/open-redis.js")).openRedis(store, log);
  // A URL may hold a password, so it is not echoed.
  if (store.includes("://")) {
    throw new StartupError("--store takes a SQLite file, :memory:, or a redis:// or rediss:// URL.");
  }
  return new (await import("./sqlite/sqlite-store.js")).SqliteStore(store, { sync, userId, log, clock });
}
