import type { Clock } from "./search.js";

/** The longest search. It leaves room, within a second, for starting a worker and saving the move. */
const THINK_MS = 800;
/** What a search gets however busy the pool is, and what its look for a win by fours gets. */
const LEAST_MS = 20;
const LEAST_FOR_FOURS_MS = 250;

/**
 * A clock that starts now, for a search that was asked for at `askedAt`. `crowding` is how many searches want each
 * thread; it is read as the search goes, so one that began alone makes way for those behind it.
 */
export function thinkingClock(askedAt = Date.now(), crowding = (): number => 1): Clock & { msLeft(): number } {
  const startedAt = Date.now();
  const endsAt = (): number => Math.min(askedAt + THINK_MS, startedAt + THINK_MS / Math.max(1, crowding()));
  const msLeft = (least = LEAST_MS): number => Math.max(endsAt(), startedAt + least) - Date.now();
  return { msLeft, isUp: () => msLeft() <= 0, isUpForFours: () => msLeft(LEAST_FOR_FOURS_MS) <= 0 };
}
