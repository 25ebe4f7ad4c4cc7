import type { Settings } from "../settings.js";
import { StartupError } from "../startup-error.js";
import type { RoomStore } from "./room-store.js";
import { SqliteStore } from "./sqlite/sqlite-store.js";

/** Opens the store that the settings name. Rejects with `StartupError` if it cannot be used. */
export async function openStore({ store, sync }: Settings): Promise<RoomStore> {
  // A URL may hold a password, so it is not echoed.
  if (store.includes("://")) throw new StartupError("--store takes a SQLite file, or :memory:.");
  return new SqliteStore(store, sync);
}
