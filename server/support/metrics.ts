import type { Room } from "../rooms/room.js";
import type { Write } from "../rooms/write.js";

/** What the server counts. */
export interface Metrics {
  /** A change was stored, `ms` after it was handed to the store. */
  saved(before: Room | undefined, write: Write, ms: number): void;
  /** A `move` was answered, `ms` after the server started on it. */
  moved(ms: number): void;
  refused(code: string): void;
}

/** Counts nothing. */
export const NO_METRICS: Metrics = { saved() {}, moved() {}, refused() {} };
