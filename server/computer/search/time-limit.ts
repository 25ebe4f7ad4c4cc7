/** Says when to stop. Looking for a win by fours may be given longer than the rest. */
export interface TimeLimit {
  isUp(): boolean;
  isUpForFours(): boolean;
}

/** The longest search. It leaves room, within a second, for starting a worker and saving the move. */
const THINK_MS = 800;
/** What a search gets however busy the pool is, and what its look for a win by fours gets. */
const LEAST_MS = 20;
const LEAST_FOR_FOURS_MS = 250;

/**
 * A time limit that starts now, for a search that was asked for at `askedAt`. The search is due one part in
 * `partsOfThread` of a thread. That is read as it goes, so one that began alone gets less time when others queue.
 */
export function searchTimeLimit(
  askedAt = Date.now(),
  partsOfThread = (): number => 1,
): TimeLimit & { msLeft(): number } {
  const startedAt = Date.now();
  const endsAt = (): number => Math.min(askedAt + THINK_MS, startedAt + THINK_MS / Math.max(1, partsOfThread()));
  const msLeft = (least = LEAST_MS): number => Math.max(endsAt(), startedAt + least) - Date.now();
  return { msLeft, isUp: () => msLeft() <= 0, isUpForFours: () => msLeft(LEAST_FOR_FOURS_MS) <= 0 };
}
