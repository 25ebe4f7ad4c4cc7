const FIRST_MS = 100;
const LONGEST_MS = 5000;
/** A balancer that knows nothing of health may deal out a dead node several times running. */
const QUICK_TRIES = 12;

/** How long to wait before a try, counted from 0. The jitter keeps a crowd from coming back all at once. */
export function backoffMs(attempt: number, random: () => number = Math.random): number {
  const ceiling = Math.min(LONGEST_MS, FIRST_MS * 2 ** Math.max(0, attempt + 1 - QUICK_TRIES));
  return Math.round((ceiling * (1 + random())) / 2);
}
