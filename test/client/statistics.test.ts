import { expect, test } from "vitest";
import { MatchResult } from "../../client/bot/match-result.js";
import { PairScores, rateField, sum } from "../../client/bot/statistics.js";

function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

const scoreAt = (elo) => 1 / (1 + 10 ** (-elo / 400));
const shareOf = (runs, holds) => sum(Array.from({ length: runs }, () => Number(holds()))) / runs;

/** A game with this expected score. `draws` is the share of the most draws that such a score allows. */
function play(random, score, draws) {
  const [drawn, roll] = [2 * Math.min(score, 1 - score) * draws, random()];
  return roll < drawn ? 0.5 : Number(roll < score + drawn / 2);
}

/** Two games from an opening that gives X up to `bias` more. */
function playPair(random, elo, draws, bias) {
  const edge = bias * (2 * random() - 1);
  return play(random, scoreAt(elo) + edge, draws) + play(random, scoreAt(elo) - edge, draws);
}

test.each([
  { pairs: 50, elo: 0, draws: 0, bias: 0 },
  { pairs: 50, elo: 60, draws: 0.3, bias: 0.4 },
  { pairs: 50, elo: 300, draws: 0.2, bias: 0.1 },
  { pairs: 200, elo: -20, draws: 0.9, bias: 0 },
  { pairs: 10, elo: 50, draws: 0.2, bias: 0.2 },
])("a match's interval holds the truth about 95 times in 100: %j", ({ pairs, elo, draws, bias }) => {
  const random = seeded(7333);
  const held = shareOf(600, () => {
    const scores = new PairScores();
    while (scores.pairs < pairs) scores.add(playPair(random, elo, draws, bias));
    const { low, high } = scores.rating;
    return low <= elo && elo <= high;
  });
  expect(held).toBeGreaterThan(0.92);
  expect(held).toBeLessThan(0.98);
});

test.each([
  [0, "high"],
  [80, "low"],
])("at a true %i Elo, the test of 0 against 80 errs about one time in 20", (elo, wrong) => {
  const random = seeded(7333);
  const erred = shareOf(500, () => {
    const scores = new PairScores();
    for (;;) {
      scores.add(playPair(random, elo, 0.3, 0.2));
      const decision = scores.nearer(0, 80);
      if (decision) return decision === wrong;
    }
  });
  expect(erred).toBeGreaterThan(0.02);
  expect(erred).toBeLessThan(0.075);
});

test.each([
  { players: 12, games: 2, draws: 0 },
  { players: 8, games: 10, draws: 0.7 },
  { players: 3, games: 20, draws: 0.3 },
])("a field's intervals hold the truth about 95 times in 100: %j", ({ players, games, draws }) => {
  const random = seeded(7333);
  const elos = Array.from({ length: players }, (_, at) => 400 * (at / (players - 1) - 0.5));
  const held = shareOf(200, () => {
    const encounters = elos.flatMap((own, first) =>
      Array.from({ length: first * games }, (_, at) => {
        const second = at % first;
        return { first, second, score: play(random, scoreAt(own - elos[second]), draws) };
      }),
    );
    return rateField(players, encounters).filter(({ low, high }, at) => low <= elos[at] && elos[at] <= high).length;
  });
  expect(held / players).toBeGreaterThan(0.92);
  expect(held / players).toBeLessThan(0.98);
});

test("a perfect score has a finite rating in a field", () => {
  const [winner, loser] = rateField(2, Array(20).fill({ first: 0, second: 1, score: 1 }));
  expect([winner.low > loser.high, Number.isFinite(winner.high)]).toEqual([true, true]);
  expect(winner.elo).toBeCloseTo(-loser.elo);
});

/** The result of some pairs, each given as the states of A's games as X and as O. */
function resultOf(pairs, { areDistinct = true } = {}) {
  const result = new MatchResult(["A", "B"]);
  for (const [at, states] of pairs.entries())
    result.add(...states.map((state) => ({ state, moves: [[areDistinct ? at : 0, 0]] })));
  return result;
}

const [BOTH_WON, SPLIT, BOTH_LOST] = [
  ["X_WON", "O_WON"],
  ["X_WON", "X_WON"],
  ["O_WON", "X_WON"],
];

test("twenty wins show a stronger program with no upper bound, unless they are two games ten times each", () => {
  const pairs = Array(10).fill(BOTH_WON);
  const summary = JSON.parse(JSON.stringify(resultOf(pairs).summary));
  expect(summary).toMatchObject({ wins: 20, elo: null, low: 270, high: null, verdict: "stronger" });
  const repeated = resultOf(pairs, { areDistinct: false });
  expect(repeated.summary).toMatchObject({ games: 20, distinct: 2, verdict: "unclear" });
  expect(repeated.describe().join(" ")).toMatch(/2 of the 20 games were distinct.*mostly repeat/);
});

test("an unclear match says how many more games would tell", () => {
  const pairs = [...Array(14).fill(BOTH_WON), ...Array(26).fill(SPLIT), ...Array(10).fill(BOTH_LOST)];
  expect(resultOf(pairs).describe().at(-1)).toMatch(/^No difference is shown.*\+28 Elo.*about 1100 more games/);
});

test.each([
  [1, BOTH_WON, /^No difference is shown between A and B\. A won every game that counts, but .* luck\. .*10 more/],
  [10, BOTH_WON, /^A is stronger than B: by at least 270 Elo/],
  [10, BOTH_LOST, /^A is weaker than B: by at least 270 Elo.* B won every game/],
])("an interval with no bound is put in words: %i pairs of %j", (pairs, states, words) => {
  expect(resultOf(Array(pairs).fill(states)).describe().at(-1)).toMatch(words);
});

test("one win that is repeated beside varied draws gives no verdict", () => {
  const result = new MatchResult(["A", "B"], [0, 50]);
  for (let at = 0; at < 50; at++) result.add({ state: "X_WON", moves: [] }, { state: "DRAW", moves: [[at, 0]] });
  expect(result.summary).toMatchObject({ wins: 50, draws: 50, verdict: "unclear", sprt: null });
});

test("leaving out repeated wins gives no verdict against an equal program", () => {
  const result = new MatchResult(["A", "B"], [-50, 0]);
  for (let at = 0; at < 25; at++) {
    result.add(...BOTH_WON.map((state) => ({ state, moves: [] })));
    result.add(...BOTH_LOST.map((state) => ({ state, moves: [[at, 0]] })));
  }
  expect(result.summary).toMatchObject({ wins: 50, losses: 50, verdict: "unclear", sprt: null });
  expect(result.describe().at(-1)).toContain("mostly repeat");
});
