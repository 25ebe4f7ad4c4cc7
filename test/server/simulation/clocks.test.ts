// `SIMULATION_SEEDS=500` runs that many seeds of each deployment, and `SIMULATION_FIRST_SEED` says where they start.
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../support/folders.js";
import { faultKinds } from "./faults.js";
import { simulate } from "./simulate.js";
import { describeTurn, verdictOn } from "./verdicts.js";

const USUAL_SEEDS = 5;
const SEEDS = Number(process.env.SIMULATION_SEEDS ?? USUAL_SEEDS);
const FIRST_SEED = Number(process.env.SIMULATION_FIRST_SEED ?? 1);
const LEAST_PER_SEED = {
  move: 30,
  "move saved by extra time": 1,
  "prompt timeout": 5,
  "prompt timeout beside a fault": 0.1,
  "timeout after being cut off": 1,
};

test.each([
  { name: "one node with a file", nodes: 1, isShared: false },
  { name: "one node with a shared store", nodes: 1, isShared: true },
  { name: "two nodes", nodes: 2, isShared: true },
  { name: "three nodes", nodes: 3, isShared: true },
  { name: "a file, with whole-game clocks", nodes: 1, isShared: false, isWholeGame: true },
  { name: "three nodes, with whole-game clocks", nodes: 3, isShared: true, isWholeGame: true },
])(
  "on $name, a move in time counts and an idle player's clock runs out, through any fault",
  async ({ nodes, isShared, isWholeGame }) => {
    const folder = scratch();
    const counts = {};
    const wrong = [];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      const file = isShared ? undefined : path.join(folder, `${seed}.sqlite`);
      const { faults, turns, bugs } = await simulate({ seed, nodes, file, isWholeGame });
      expect(bugs, `seed ${seed}`).toEqual([]);
      for (const { kind } of faults) counts[kind] = (counts[kind] ?? 0) + 1;
      for (const turn of turns) {
        const verdict = verdictOn(turn, faults);
        counts[verdict] = (counts[verdict] ?? 0) + 1;
        if (verdict.startsWith("WRONG")) wrong.push(`seed ${seed}: ${verdict}\n  ${describeTurn(turn, faults)}`);
      }
    }
    if (process.env.SIMULATION_SEEDS) console.log(counts);
    expect(wrong).toEqual([]);

    // A single seed, run to look into a failure, need not meet everything.
    if (SEEDS < USUAL_SEEDS) return;
    for (const { kind } of faultKinds(isShared)) expect(counts[kind], kind).toBeGreaterThan(0);
    for (const [verdict, least] of Object.entries(LEAST_PER_SEED)) {
      expect(counts[verdict], verdict).toBeGreaterThanOrEqual(least * SEEDS);
    }
  },
  SEEDS * 10_000,
);

test("a seed gives the same run each time", async () => {
  const endings = async () => (await simulate({ seed: 1, nodes: 2 })).turns.map(({ endedAt }) => endedAt);
  expect(await endings()).toEqual(await endings());
});
