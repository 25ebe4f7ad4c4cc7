import { DatabaseSync } from "@photostructure/sqlite";
import { MIGRATIONS } from "./schema.js";

/** How long the write-ahead log grows. A checkpoint costs three flushes, and a write for each distinct page. */
export const LOG_BYTES = 16 * 2 ** 20;

/** On macOS a plain `fsync` leaves data in the drive's cache, and `checkpoint_fullfsync` flushes that too. */
export const FLUSHING = "PRAGMA synchronous = NORMAL; PRAGMA checkpoint_fullfsync = ON";

/** A write that changes nothing. */
export const REWRITE_HEADER = `PRAGMA user_version = ${MIGRATIONS.length}`;

/**
 * Moves the log's pages into the file. The next write then starts the log again, cuts it to `LOG_BYTES` and flushes its
 * header, so that write is made here too.
 */
export const CHECKPOINT = `PRAGMA journal_size_limit = ${LOG_BYTES}; PRAGMA wal_checkpoint(PASSIVE); ${REWRITE_HEADER}`;

/** Runs in a worker thread, since SQLite waits for each of a checkpoint's flushes. */
export function checkpoint(file: string): void {
  const db = new DatabaseSync(file, { timeout: 0 });
  try {
    db.exec(`${FLUSHING}; ${CHECKPOINT}`);
  } finally {
    db.close();
  }
}
