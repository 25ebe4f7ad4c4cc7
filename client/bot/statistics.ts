// What some games show about who is stronger. A score runs from 0 for a loss to 1 for a win.
import type { GameSnapshot } from "@tictactoe/shared/protocol";

/** An Elo figure with its 95% interval. Any of the three may be infinite. */
export interface Rating {
  readonly elo: number;
  readonly low: number;
  readonly high: number;
}

/** A rating in whole numbers. */
export function rounded({ elo, low, high }: Rating): Rating {
  return { elo: Math.round(elo), low: Math.round(low), high: Math.round(high) };
}

/** A text that two games share only if they had the same moves and the same result. */
export function keyOf({ moves, state }: GameSnapshot): string {
  return `${state} ${moves}`;
}

/** Says how many of some games were distinct. */
export function distinctOf(distinct: number, games: number): string {
  if (distinct === games) return `All ${games} games were distinct.`;
  return `${distinct} of the ${games} games ${distinct === 1 ? "was" : "were"} distinct. A repeated game shows nothing new.`;
}

const ELO_PER_LOGIT = 400 / Math.LN10;
const Z_95 = 1.96;
/** A difference of this many standard errors is found four times in five. */
const Z_TO_FIND = 2.8;
/** The sequential test errs either way one time in 20. */
const SPRT_BOUND = Math.log(19);
const PAIR_SCORES = [0, 0.25, 0.5, 0.75, 1];

/**
 * One side's scores in pairs of games, each from one opening. The interval and the sequential test both compare
 * likelihoods. With many pairs that is the same as using their variance, and it also holds when all are alike.
 */
export class PairScores {
  readonly #counts = PAIR_SCORES.map(() => 0);

  /** Adds a pair, by the points from its two games. */
  add(points: number): void {
    this.#counts[points * 2] = (this.#counts[points * 2] ?? 0) + 1;
  }

  get pairs(): number {
    return sum(this.#counts);
  }

  /** The side's strength less its opponent's. */
  get rating(): Rating {
    const mean = this.pairs > 0 ? this.#sumOver((score) => score) / this.pairs : 0.5;
    const isPlausible = (score: number): boolean => this.#evidenceAgainst(score) < Z_95 ** 2 / 2;
    const bound = (end: number): number => (this.pairs > 0 && mean !== end ? bisect(mean, end, isPlausible) : end);
    return { elo: eloOf(mean), low: eloOf(bound(0)), high: eloOf(bound(1)) };
  }

  /** About how many more games would show a difference as big as the one so far. Infinite if there is none. */
  get gamesToTell(): number {
    const evidence = this.#evidenceAgainst(0.5);
    return evidence > 1e-9 ? 2 * this.pairs * (Z_TO_FIND ** 2 / 2 / evidence - 1) : Infinity;
  }

  /** Which of two Elo differences the true one is shown to be nearer, if either is yet. */
  nearer(low: number, high: number): "low" | "high" | undefined {
    const forHigh =
      this.#evidenceAgainst(chanceOf(low / ELO_PER_LOGIT)) - this.#evidenceAgainst(chanceOf(high / ELO_PER_LOGIT));
    if (Math.abs(forHigh) < SPRT_BOUND) return undefined;
    return forHigh > 0 ? "high" : "low";
  }

  /** The log of how much likelier the pairs are under their own frequencies than under any whose mean is this. */
  #evidenceAgainst(mean: number): number {
    const isRising = (tilt: number): boolean =>
      this.#sumOver((score) => (score - mean) / (1 + tilt * (score - mean))) > 0;
    const tilt = bisect(-1 / (1 - mean), 1 / mean, isRising);
    return this.#sumOver((score) => Math.log1p(tilt * (score - mean)));
  }

  #sumOver(term: (score: number) => number): number {
    return sum(PAIR_SCORES.map((score, at) => (this.#counts[at] ? this.#counts[at] * term(score) : 0)));
  }
}

/** A game between the players at two indexes, with the first one's score. */
export interface Encounter {
  readonly first: number;
  readonly second: number;
  readonly score: number;
}

/** A weak belief that ratings lie within about 600 Elo of the average. It keeps that of a perfect score finite. */
const PRIOR_VARIANCE = (600 / ELO_PER_LOGIT) ** 2;
const NEWTON_STEPS = 12;
/** With this many games a player or fewer, the spread of the results is too uncertain to use. */
const FEW_GAMES = 4;

/** Bradley-Terry ratings for a field, whose average is 0. */
export function rateField(players: number, games: readonly Encounter[]): Rating[] {
  const strengths = Array.from({ length: players }, () => 0);
  const expected = (game: Encounter): number => chanceOf(gapIn(strengths, game));
  let covariance: number[][] = [];
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const slope = strengths.map((strength) => -strength / PRIOR_VARIANCE);
    const curvature = strengths.map((_, row) => strengths.map((_, col) => (row === col ? 1 / PRIOR_VARIANCE : 0)));
    for (const game of games) {
      const chance = expected(game);
      shift(slope, game, game.score - chance);
      shift(curvature[game.first] ?? [], game, chance * (1 - chance));
      shift(curvature[game.second] ?? [], game, -chance * (1 - chance));
    }
    covariance = inverse(curvature);
    for (const [player, row] of covariance.entries()) {
      strengths[player] = (strengths[player] ?? 0) + sum(row.map((value, at) => value * (slope[at] ?? 0)));
    }
  }
  // The model knows no draws, so it overstates how much a score varies. The results themselves correct that.
  const modelShare = Math.min(1, (FEW_GAMES * players) / games.length);
  const varianceOf = (game: Encounter, chance = expected(game)): number =>
    modelShare * chance * (1 - chance) + (1 - modelShare) * (game.score - chance) ** 2;
  return covariance.map((row, player) => {
    const fromGames = sum(games.map((game) => varianceOf(game) * gapIn(row, game) ** 2));
    const fromPrior = sum(row.map((value) => (value - PRIOR_VARIANCE / players) ** 2)) / PRIOR_VARIANCE;
    const elo = (strengths[player] ?? 0) * ELO_PER_LOGIT;
    const margin = Z_95 * Math.sqrt(fromGames + fromPrior) * ELO_PER_LOGIT;
    return { elo, low: elo - margin, high: elo + margin };
  });
}

/** The first player's value less the second's. */
function gapIn(values: readonly number[], { first, second }: Encounter): number {
  return (values[first] ?? 0) - (values[second] ?? 0);
}

/** Moves an amount from the second player's value to the first's. */
function shift(values: number[], { first, second }: Encounter, amount: number): void {
  values[first] = (values[first] ?? 0) + amount;
  values[second] = (values[second] ?? 0) - amount;
}

/** Inverts a positive definite matrix in place, by Gauss-Jordan elimination. */
function inverse(matrix: number[][]): number[][] {
  for (const [at, pivotRow] of matrix.entries()) {
    const pivot = pivotRow[at] ?? 1;
    pivotRow[at] = 1;
    for (const [col, value] of pivotRow.entries()) pivotRow[col] = value / pivot;
    for (const row of matrix.filter((each) => each !== pivotRow)) {
      const factor = row[at] ?? 0;
      row[at] = 0;
      for (let col = 0; col < row.length; col++) row[col] = (row[col] ?? 0) - factor * (pivotRow[col] ?? 0);
    }
  }
  return matrix;
}

/** The point between two at which a test stops holding. It is never tried at the ends. */
function bisect(from: number, to: number, holds: (point: number) => boolean): number {
  let [inside, outside] = [from, to];
  for (let step = 0; step < 40; step++) {
    const middle = (inside + outside) / 2;
    if (holds(middle)) inside = middle;
    else outside = middle;
  }
  return (inside + outside) / 2;
}

function chanceOf(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

function eloOf(score: number): number {
  return -400 * Math.log10(1 / score - 1);
}

/** The total of some numbers. */
export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
