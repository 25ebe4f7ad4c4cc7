// A shared machine's speed drifts, so what is compared takes turns, in short slices, and meets the same noise.
const SLICE_MS = 400;
const WARM_UP_MS = 3000;
const ROUNDS = 16;

/** Calls `run` on each item, round after round, in an order that is reversed each time. */
export async function inTurns(items, rounds, run) {
  for (let round = 0; round < rounds; round++) {
    for (const item of round % 2 ? items.toReversed() : items) await run(item);
  }
}

/**
 * The microseconds of CPU that each load costs its server for a unit of work. A load is a `server` and some `workers`:
 * functions that do a little work, resolve with how many units that was, and are called again and again.
 */
export async function cpuPerUnit(loads) {
  const slice = async ({ workers }, ms) => {
    const endsAt = performance.now() + ms;
    let units = 0;
    const keepBusy = async (work) => {
      while (performance.now() < endsAt) {
        const done = await work();
        units += done;
      }
    };
    await Promise.all(workers.map(keepBusy));
    return units;
  };
  for (const load of loads) await slice(load, WARM_UP_MS);
  // CPU is read around all the rounds, so that work which a server puts off until after its slice counts too.
  const runs = loads.map((load) => ({ load, units: 0, cpu: load.server.cpu() }));
  await inTurns(runs, ROUNDS, async (run) => {
    run.units += await slice(run.load, SLICE_MS);
  });
  return runs.map(({ load, units, cpu }) => (load.server.cpu() - cpu) / units);
}

/** The value that a share of the samples do not exceed. */
export function percentile(samples, share) {
  return samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1];
}
