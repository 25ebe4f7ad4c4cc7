// The coach's verdicts. They are limited by work, so a game has the same review on any machine and under any load.
import type { Analysis, Outcome, Verdict } from "@tictactoe/shared/protocol";
import { Game, type GameState, isSameCell, type Move, opposite, symbolAtPly, toPair } from "@tictactoe/shared/rules";
import { bestMove } from "./search.js";

// Work is counted in positions, or in Ultimate's playouts.

/** A review shares this between all its positions, for a first look. */
const FIRST_LOOKS = 160_000;
/** What a position gets in a close look, which `judge` always takes. */
const CLOSE_LOOK = 40_000;
/** A review's work in all. A long game gets less, since a crowded board is slower to search. */
const reviewWork = (moves: number): number => 680_000 - 1500 * Math.min(moves, 120);
/** The last of that is kept for the turning point, and for checking the better moves of the other mistakes. */
const RESERVE = 5 * CLOSE_LOOK;
/** For all the refutations of a review together. */
const REFUTATION_WORK = 100_000;

/** A move is a mistake if another is estimated to score this much more. */
const MISTAKE = 0.2;
/** A side whose expected score is below this is losing. */
const LOSING = 0.3;

/** What a position or a move is worth to one side. `chance` is an estimate unless the outcome is known. */
interface Value {
  readonly outcome: Outcome;
  readonly chance: number;
  readonly move?: Move;
}

const WON: Value = { outcome: "win", chance: 1 };
const DRAWN: Value = { outcome: "draw", chance: 0.5 };
const LOST: Value = { outcome: "loss", chance: 0 };
const FOR_THE_OTHER: Record<Outcome, Outcome> = { win: "loss", loss: "win", draw: "draw", unknown: "unknown" };

const forTheOther = ({ outcome, chance }: Value): Value => ({ outcome: FOR_THE_OTHER[outcome], chance: 1 - chance });
const isProved = ({ outcome }: Value): boolean => outcome !== "unknown";

/** The work that some searches may still do. */
interface Budget {
  left: number;
}

/** A verdict on each move of a game. Its turning point is that of the side which is losing where the moves end. */
export function review(game: Game): Analysis {
  const budget = { left: reviewWork(game.moves.length) };
  const firstLook = Math.min(CLOSE_LOOK, FIRST_LOOKS / (game.moves.length + 1));
  let end = new Position(Game.start(undefined, undefined, game.engine), budget);
  end.search(firstLook);
  const steps = game.moves.map((move) => {
    const step = new Step(end, move);
    end = step.to;
    end.search(firstLook);
    return step;
  });
  const { move: next, outcome } = end.search(CLOSE_LOOK);

  let turningPoint: Step | undefined;
  for (const unseen = new Set(steps); ; ) {
    for (const step of steps.toReversed()) step.proveBackwards();
    for (const step of steps) step.proveForwards();
    turningPoint = turningPointOf(steps, end);
    const doubtful = turningPoint && unseen.has(turningPoint) ? turningPoint : greatest(unseen, (step) => step.doubt());
    if (!doubtful || budget.left <= (doubtful === turningPoint ? 0 : RESERVE)) break;
    unseen.delete(doubtful);
    doubtful.lookClosely();
  }

  // A better move is likeliest to be proved lost late in the game.
  for (const step of steps.toReversed()) if (budget.left > 0 && step.isMistake()) step.better(CLOSE_LOOK);

  const forRefutations = { left: REFUTATION_WORK };
  const decisive = turningPoint && verdictOn(turningPoint, forRefutations, true);
  return {
    verdicts: steps.map((step) => (decisive && step === turningPoint ? decisive : verdictOn(step, forRefutations))),
    turningPoint: turningPoint?.from.game.moves.length,
    nextMove: next && { ...next, outcome },
  };
}

/** A review, for a game that ended in a state. Whoever resigned or timed out while ahead has no turning point. */
export function forEnding(analysis: Analysis, state: GameState): Analysis {
  const { turningPoint } = analysis;
  const isLosers = turningPoint !== undefined && state === `${symbolAtPly(turningPoint + 1)}_WON`;
  return isLosers ? analysis : { ...analysis, turningPoint: undefined };
}

/** The verdict on one legal move. */
export function judge(game: Game, move: Move): Verdict {
  const step = new Step(new Position(game, { left: Infinity }), move);
  step.lookClosely();
  step.proveBackwards();
  return verdictOn(step, { left: REFUTATION_WORK });
}

/** A position, with its best move and its value for the side to move, as far as it has been searched. */
class Position {
  value: Value = { outcome: "unknown", chance: 0.5 };
  work = 0;

  constructor(
    readonly game: Game,
    readonly budget: Budget,
  ) {
    if (game.winner) this.value = game.winner.symbol === symbolAtPly(game.moves.length) ? WON : LOST;
    else if (game.isOver) this.value = DRAWN;
  }

  after(move: Move): Position {
    return new Position(this.game.play(move), this.budget);
  }

  /** Searches, unless it has with as much work already. Most proofs are quick, so a short search comes first. */
  search(most: number): Value {
    const { board, engine, turn } = this.game;
    for (const work of [Math.ceil(most / 16), Math.ceil(most)]) {
      if (!turn || work <= this.work || isProved(this.value)) continue;
      const found = bestMove(board, turn, engine, { work });
      // An estimate is never 0 or 1, so that it is not taken for a proof.
      this.value = isProved(found) ? found : { ...found, chance: Math.min(0.99, Math.max(0.01, found.chance)) };
      // A playout takes about half as long as a position.
      this.budget.left -= engine.variant.hasSmallBoards ? work / 2 : work;
    }
    this.work = Math.max(this.work, Math.ceil(most));
    return this.value;
  }
}

/** A move, between two positions. Its values are for the side that makes it. */
class Step {
  readonly to: Position;
  /** The position after the alternative. */
  #other: { readonly move: Move; readonly to: Position } | undefined;

  constructor(
    readonly from: Position,
    readonly move: Move,
  ) {
    this.to = from.after(move);
  }

  /** What is proved of a position holds for its best move, and no move is worth more. */
  get played(): Value {
    const [best, own] = [this.from.value, forTheOther(this.to.value)];
    if (!isProved(best)) return own;
    return this.#isBest || best.outcome === "loss" ? best : { ...own, chance: Math.min(own.chance, best.chance) };
  }

  get #isBest(): boolean {
    const { move } = this.from.value;
    return move !== undefined && isSameCell(move, this.move);
  }

  /** How much the mover's chance fell. */
  get drop(): number {
    return this.from.value.chance - this.played.chance;
  }

  /** The move that the search prefers. If that was played and went badly, it is the cell of the opponent's reply. */
  get #alternative(): Move | undefined {
    if (!this.#isBest) return this.from.value.move;
    return this.drop >= MISTAKE / 2 && this.from.game.engine.variant.allowsAnyFreeCell ? this.to.value.move : undefined;
  }

  /** The alternative, if it is worth more when it is searched at least as deeply as the move played. */
  better(work = this.to.work): Required<Value> | undefined {
    const move = this.#alternative;
    if (!move) return undefined;
    let value = this.from.value;
    if (!isProved(value)) {
      if (this.#other?.move !== move) this.#other = { move, to: this.from.after(move) };
      value = forTheOther(this.#other.to.search(work));
    }
    return value.chance > this.played.chance ? { ...value, move } : undefined;
  }

  /** How much more the better move is worth, or 0. */
  gain(): number {
    const better = this.better();
    return better ? better.chance - this.played.chance : 0;
  }

  isMistake(): boolean {
    return this.drop >= MISTAKE / 2 && this.gain() >= MISTAKE;
  }

  /** How much it needs a close look. What is proved needs none. */
  doubt(): number {
    if (isProved(this.from.value)) return isProved(this.played) ? 0 : this.drop / 2 + 0.01;
    return Math.abs(this.drop) + 0.01;
  }

  lookClosely(): void {
    this.from.search(CLOSE_LOOK);
    this.to.search(CLOSE_LOOK);
  }

  /** A move that is proved to win proves that its position was won. */
  proveBackwards(): void {
    if (this.played.outcome === "win" && !isProved(this.from.value)) this.from.value = { ...WON, move: this.move };
  }

  proveForwards(): void {
    if (this.played.outcome === "win") this.to.value = { ...this.to.value, ...LOST };
  }
}

/**
 * The loser's last blunder, or else their move that cost most.
 * Moves before the last position in which they were not losing count for less, even blunders.
 */
function turningPointOf(steps: readonly Step[], { game, value }: Position): Step | undefined {
  if (Math.min(value.chance, 1 - value.chance) >= LOSING) return undefined;
  const loser = symbolAtPly(game.moves.length + (value.chance < LOSING ? 0 : 1));
  const own = steps.filter(({ from }) => from.game.turn === loser);
  const lastChance = own.findLastIndex((step) => step.played.chance + step.gain() >= LOSING);
  const late = new Set(own.slice(Math.max(0, lastChance)));
  const blunder = [...late].findLast((step) => step.played.outcome === "loss" && step.isMistake());
  if (blunder) return blunder;
  // A game that is only estimated to be lost may have no turning point.
  const candidates = isProved(value) ? own : [...late].filter((step) => step.isMistake());
  // A small gain may be noise, so it also counts that the chance really fell.
  const cost = (step: Step): number => step.gain() && step.gain() + Math.max(0, step.drop);
  return greatest(candidates, (step) => cost(step) * (late.has(step) ? 1 : 0.25));
}

/** The first item with the greatest measure, if that is above 0. */
function greatest<Item>(items: Iterable<Item>, measure: (item: Item) => number): Item | undefined {
  const measured = Array.from(items, (item) => ({ item, size: measure(item) }));
  return measured.filter(({ size }) => size > 0).sort((a, b) => b.size - a.size)[0]?.item;
}

function verdictOn(step: Step, budget: Budget, isTurningPoint = false): Verdict {
  const { from, to, played } = step;
  const { outcome } = played;
  const chance = Math.round(1000 * (from.game.turn === "X" ? played.chance : 1 - played.chance)) / 1000;
  const better = isTurningPoint || step.isMistake() ? step.better() : undefined;
  const exact = isProved(played) && isProved(better ?? from.value);
  const verdict = { verdict: "good", exact, outcome, chance, ...(better && { better: toPair(better.move) }) };
  if (outcome !== "loss") {
    if (better?.outcome === "win") return { ...verdict, verdict: "missed_win", why: "missed_win" };
    return better ? { ...verdict, verdict: "mistake" } : verdict;
  }
  if (!better && !ignoresThreat(step)) return verdict;
  const line = refute(to, budget);
  const why = whyItLoses(from.game, line);
  return { ...verdict, verdict: better ? "blunder" : "good", why, ...(line && { refutation: line.map(toPair) }) };
}

/** Whether a move lets the opponent win at once, and is no attempt to stop that. Blocking one threat of two is one. */
function ignoresThreat({ from: { game }, move, to }: Step): boolean {
  if (to.game.winningMoves().length === 0) return false;
  const other = symbolAtPly(game.moves.length + 1);
  if (game.engine.variant.allowsAnyFreeCell) return game.engine.winnerAfter(game.board, move, other) !== other;
  // In Ultimate a threat is also met by sending the opponent to another board.
  const isSafe = (next: Game): boolean => next.winningMoves().length === 0 && next.winner?.symbol !== other;
  return game.validMoves().some((each) => isSafe(game.play(each)));
}

function whyItLoses(game: Game, refutation: readonly Move[] | undefined): string {
  if (game.winningMoves().length > 0) return "missed_win";
  if (refutation?.length === 1) return "missed_block";
  // The loser blocks whenever there is a threat, so a win on the second move took two threats at once.
  return refutation?.length === 3 && game.engine.variant.allowsAnyFreeCell ? "allows_fork" : "allows_forced_win";
}

/** Plays a won position out; `undefined` if one of the winner's moves is not proved within the budget. */
function refute(won: Position, budget: Budget): Move[] | undefined {
  const winner = symbolAtPly(won.game.moves.length);
  let { game } = won;
  if (game.isOver) return undefined;
  while (game.turn) {
    const isLoser = game.turn === opposite(winner);
    let [move] = isLoser && !game.engine.variant.allowsAnyFreeCell ? [] : game.winningMoves(winner);
    if (!move && game === won.game && won.value.outcome === "win") move = won.value.move;
    if (!move && budget.left > 0) {
      const found = new Position(game, budget).search(isLoser ? CLOSE_LOOK / 16 : CLOSE_LOOK / 2);
      if (isLoser || found.outcome === "win") move = found.move;
    }
    if (!move) return undefined;
    game = game.play(move);
  }
  return game.winner?.symbol === winner ? game.moves.slice(won.game.moves.length) : undefined;
}
