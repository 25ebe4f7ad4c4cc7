import type { Clock } from "../support/clock.js";
import type { Log } from "../support/log.js";
import type { Settings } from "../support/settings.js";
import type { RoomStore } from "./room-store.js";
import { parseStore } from "./store-location.js";

/** Which store to open, and how. */
interface StoreOptions extends Pick<Settings, "store" | "sync"> {
  /** The user that the process runs as, for the message about a file that it may not write. */
  readonly userId?: number;
}

/** Opens the store that the settings name, loading only its own driver. Rejects with `StartupError` if it cannot. */
export async function openStore(options: StoreOptions, log: Log, clock: Clock): Promise<RoomStore> {
  const { sync, userId } = options;
  const { kind, store } = parseStore(options.store);
  if (kind === "redis") return (await import("./redis/open-redis.js")).openRedis(store, sync, log);
  return new (await import("./sqlite/sqlite-store.js")).SqliteStore(store, { sync, userId, log, clock });
}
