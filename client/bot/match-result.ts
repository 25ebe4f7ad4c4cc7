// The result of a match so far, as figures and in words.
import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { POINTS, signed } from "../terminal/tournament-tables.js";
import { resultFor } from "../view-models/game.js";
import { distinctOf, keyOf, PairScores, rounded } from "./statistics.js";

/** Beyond this, an estimate of the games that would tell is of no use. */
const MOST_GAMES_TO_ADVISE = 50_000;

/** Counts a match's pairs of games. */
export class MatchResult {
  readonly #names: readonly [string, string];
  readonly #sprt: readonly [number, number] | undefined;
  /** The pairs in which both games were new. */
  readonly #scores = new PairScores();
  /** Leaving out repeats counts against a side whose wins are alike, so a verdict must also hold for all the pairs. */
  readonly #allScores = new PairScores();
  readonly #seen = new Set<string>();
  readonly #counts = { won: 0, drawn: 0, lost: 0 };
  readonly #faults = { won: 0, drawn: 0, lost: 0 };

  /** `sprt` holds the two Elo differences that a sequential test is to choose between. */
  constructor(names: readonly [string, string], sprt?: readonly [number, number]) {
    this.#names = names;
    this.#sprt = sprt;
  }

  /** Adds the first program's games as X and as O. */
  add(asX: GameSnapshot, asO: GameSnapshot): void {
    const known = this.#seen.size;
    let points = 0;
    for (const symbol of ["X", "O"] as const) {
      const game = symbol === "X" ? asX : asO;
      const result = resultFor(game, symbol);
      this.#seen.add(`${symbol} ${keyOf(game)}`);
      this.#counts[result]++;
      if (game.fault) this.#faults[result]++;
      points += POINTS[result];
    }
    this.#allScores.add(points);
    if (this.#seen.size === known + 2) this.#scores.add(points);
  }

  /** What the sequential test has decided, if anything. */
  get decision(): "low" | "high" | undefined {
    if (!this.#sprt) return undefined;
    const nearer = this.#scores.nearer(...this.#sprt);
    return nearer && nearer === this.#allScores.nearer(...this.#sprt) ? nearer : undefined;
  }

  /** What `match --json` prints. The figures are the first program's. JSON shows an infinite one as `null`. */
  get summary() {
    const { won: wins, drawn: draws, lost: losses } = this.#counts;
    const [fresh, all] = [this.#scores.rating, this.#allScores.rating];
    const rating = { elo: fresh.elo, low: Math.min(fresh.low, all.low), high: Math.max(fresh.high, all.high) };
    return {
      games: wins + draws + losses,
      distinct: this.#seen.size,
      wins,
      draws,
      losses,
      faults: [this.#faults.lost, this.#faults.won],
      ...rounded(rating),
      verdict: rating.low > 0 ? "stronger" : rating.high < 0 ? "weaker" : "unclear",
      ...(this.#sprt && { sprt: this.decision ?? null }),
    };
  }

  /** Such as `A won 58, drew 9 and lost 33 of 100 games.` */
  get tally(): string {
    const { won, drawn, lost } = this.#counts;
    return `${this.#names[0]} won ${won}, drew ${drawn} and lost ${lost} of ${won + drawn + lost} games.`;
  }

  /** The whole result, with the answer last. */
  describe(): string[] {
    const [a, b] = this.#names;
    const { games, distinct, faults } = this.summary;
    if (games === 0) return ["No pair of games was finished, so no difference is shown."];
    return [
      `${this.tally} ${distinctOf(distinct, games)}`,
      ...(faults.some(Boolean) ? [`Games lost by a fault: ${faults[0]} by ${a}, and ${faults[1]} by ${b}.`] : []),
      ...(this.#sprt ? [this.#describeTest(this.#sprt)] : []),
      this.#answer(),
    ];
  }

  #answer(): string {
    const [a, b] = this.#names;
    const { games, elo, low, high, verdict } = this.summary;
    const isClear = verdict !== "unclear";
    const start = isClear ? `${a} is ${verdict} than ${b}` : `No difference is shown between ${a} and ${b}`;
    const advice = isClear ? "" : ` ${this.#advice(games)}`;
    if (Number.isFinite(elo))
      return `${start}: ${signed(elo)} Elo (95% interval ${signed(low)} to ${signed(high)}).${advice}`;
    const wonAll = `${elo > 0 ? a : b} won every game that counts`;
    return isClear
      ? `${start}: by at least ${elo > 0 ? low : -high} Elo, with 95% confidence. ${wonAll}, so the gap may be far bigger.`
      : `${start}. ${wonAll}, but that could be luck.${advice}`;
  }

  #describeTest([low, high]: readonly [number, number]): string {
    const [near, far] = (this.decision === "low" ? [low, high] : [high, low]).map(signed);
    if (this.decision) return `The test has stopped: the difference is nearer ${near} Elo than ${far}.`;
    return `The test has not yet chosen between ${far} and ${near} Elo. It needs more --games.`;
  }

  #advice(games: number): string {
    const { pairs, gamesToTell } = this.#scores;
    if (pairs <= games / 4 || gamesToTell <= 0)
      return "More games would mostly repeat these. Varied openings or a bigger board would tell.";
    if (gamesToTell > MOST_GAMES_TO_ADVISE) return `About ${3 * games} more games would halve that interval.`;
    return `If that lead is real, about ${Number(Math.ceil(gamesToTell).toPrecision(2))} more games would show it.`;
  }
}
