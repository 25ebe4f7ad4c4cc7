import type { Log } from "../log.js";
import type { Settings } from "../settings.js";
import { StartupError } from "../startup-error.js";
import type { RoomStore } from "./room-store.js";

/** Opens the store that the settings name, loading only its own driver. Rejects with `StartupError` if it cannot. */
export async function openStore({ store, sync }: Pick<Settings, "store" | "sync">, log: Log): Promise<RoomStore> {
  if (/^rediss?:/i.test(store)) return (await import("./redis/open-redis.js")).openRedis(store, log);
  // A URL may hold a password, so it is not echoed.
  if (store.includes("://")) {
    throw new StartupError("--store takes a SQLite file, :memory:, or a redis:// or rediss:// URL.");
  }
  return new (await import("./sqlite/sqlite-store.js")).SqliteStore(store, sync);
}
