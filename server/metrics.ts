import type { Room } from "./rooms/room.js";

/** What the server counts. */
export interface Metrics {
  /** A change was stored, `ms` after it was handed to the store. */
  saved(before: Room | undefined, after: Room, ms: number): void;
  /** A `move` was answered, `ms` after its turn came. */
  moved(ms: number): void;
  refused(code: string): void;
}

/** Counts nothing. */
export const NO_METRICS: Metrics = { saved() {}, moved() {}, refused() {} };
