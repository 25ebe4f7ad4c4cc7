/** How much of each measurement is made. `--quick` shows only that everything runs. */
const SHARE = process.argv.includes("--quick") ? 0.1 : 1;

/** A count or a duration, cut down under `--quick`. */
export const scaled = (amount) => Math.ceil(amount * SHARE);

/**
 * Calls `run` on each item, round after round, in an order that is reversed each time. A shared machine's speed
 * drifts, and this way what is compared meets the same noise.
 */
export async function inTurns(items, rounds, run) {
  for (let round = 0; round < rounds; round++) {
    for (const item of round % 2 ? items.toReversed() : items) await run(item);
  }
}

/** The value that a share of the samples do not exceed. */
export function percentile(samples, share) {
  return samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1];
}
