import type { Outcome } from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import { type Cell, opponentOf, type Position } from "./position.js";
import { defences, FourSearch, isDouble } from "./threats.js";
import type { TimeLimit } from "./time-limit.js";

/** The best move that was found, and what best play is proved to lead to. */
export interface SearchResult {
  readonly move: Move;
  readonly outcome: Outcome;
}

interface Entry {
  /** Infinite if nothing below was guessed. */
  readonly depth: number;
  readonly least: number;
  readonly most: number;
  readonly best: Cell | undefined;
}

/** A win scores this, less the symbols on the board by then. Scores beyond `PROVED` never come from a guess. */
const WIN = 10_000_000;
const PROVED = WIN - 1000;
const LIKELY = PROVED - 1;
/** Eight moves of one side are fifteen plies. */
const FOURS_AT_ROOT = 8;
const FOURS_AT_LEAF = 4;
/** Depth is spent in halves: the answer to a four is free, and that to a coming double four costs one. */
const QUIET = 2;
/** On a board of more cells than this, only the quiet moves of highest priority are tried. */
const SMALL_BOARD = 36;
const WIDTH = 9;
const ROOT_WIDTH = 18;

/** Alpha-beta, deepened until the time is up or the position is solved. It can be run again as the position changes. */
export class Search {
  readonly #position: Position;
  readonly #fours: FourSearch;
  readonly #table = new Map<number, Entry>();
  readonly #timeLimit: TimeLimit;
  #nodes = 0;
  #isStopped = false;
  /** Goes up whenever a score rests on an estimate, or on moves left untried. */
  #guesses = 0;

  constructor(position: Position, timeLimit: TimeLimit) {
    this.#position = position;
    this.#fours = new FourSearch(position);
    this.#timeLimit = timeLimit;
  }

  /** Searches a running game. With `moveOnly`, a forced move is not thought about. */
  run(moveOnly = false): SearchResult {
    const position = this.#position;
    for (let moves = 1; moves <= FOURS_AT_ROOT; moves++) {
      const four = this.#fours.find(moves, () => this.#timeLimit.isUpForFours());
      if (four) return { move: four.move, outcome: "win" };
    }
    const blocks = position.winningCells(opponentOf(position.turn));
    const free = position.cells.filter((cell) => cell.isFree);
    const defending = defences(position) ?? [];
    const rank = (cell: Cell): number =>
      position.priority(cell) - position.offCentre(cell) + (defending.includes(cell) ? LIKELY : 0);
    let moves = blocks.length > 0 ? blocks : free.sort((a, b) => rank(b) - rank(a));
    let outcome: Outcome = "unknown";
    this.#isStopped = moveOnly && moves.length === 1;
    for (let depth = QUIET; outcome === "unknown" && !this.#isStopped && depth <= QUIET * free.length; depth += QUIET) {
      const guesses = this.#guesses;
      const { best, score } = this.#tryRoot(moves, depth);
      if (best) moves = [best, ...moves.filter((cell) => cell !== best)];
      if (score > PROVED) outcome = "win";
      else if (this.#isStopped) break;
      else if (score < -PROVED) outcome = "loss";
      else if (guesses === this.#guesses) outcome = "draw";
    }
    if (!moves[0]) throw new RangeError("The board is full, so there is no move to make.");
    return { move: moves[0].move, outcome };
  }

  #tryRoot(moves: readonly Cell[], depth: number): { best?: Cell; score: number } {
    let result: { best?: Cell; score: number } = { score: -WIN };
    for (const [index, cell] of moves.entries()) {
      // While every move loses, look further afield.
      if (index >= this.#width(ROOT_WIDTH) && result.score > -LIKELY) {
        this.#guesses++;
        break;
      }
      const score = this.#after(cell, depth - QUIET, result.score, WIN);
      if (this.#isStopped) break;
      if (score > result.score) result = { best: cell, score };
    }
    return result;
  }

  #after(cell: Cell, depth: number, alpha: number, beta: number): number {
    this.#position.play(cell);
    const score = -this.#score(depth, -beta, -alpha);
    this.#position.takeBack(cell);
    return score;
  }

  /** The position's score for the side to move. */
  #score(depth: number, alpha: number, beta: number): number {
    const position = this.#position;
    const { turn, stones, worth, key } = position;
    if (position.winningCells(turn).length > 0) return WIN - stones - 1;
    const [block, second] = position.winningCells(opponentOf(turn));
    if (second) return stones + 2 - WIN;
    if (block) return this.#after(block, depth, alpha, beta);
    // A side with no open window can do no better than draw.
    if (worth[turn] === 0 && (alpha >= 0 || worth[opponentOf(turn)] === 0)) return 0;
    if ((worth[opponentOf(turn)] === 0 && beta <= 0) || this.#mustStop()) return 0;

    const known = this.#table.get(key);
    if (known && known.depth >= depth && (known.least >= beta || known.most <= alpha || known.least === known.most)) {
      if (known.depth !== Infinity) this.#guesses++;
      return known.least >= beta ? known.least : known.most;
    }
    const fours = position.fourCells(turn);
    if (fours.some((four) => isDouble(position, four, turn))) return WIN - stones - 3;
    if (fours.length > 1 && this.#fours.find(FOURS_AT_LEAF, this.#mustStop)) return WIN - stones - 2 * FOURS_AT_LEAF;
    const defending = defences(position);
    if (depth <= 0 && !defending) {
      this.#guesses++;
      return 3 * worth[turn] - 2 * worth[opponentOf(turn)];
    }
    return this.#tryMoves(depth, alpha, beta, fours, defending, known?.best);
  }

  #tryMoves(depth: number, alpha: number, beta: number, fours: Cell[], defending?: Cell[], first?: Cell): number {
    const position = this.#position;
    const guesses = this.#guesses;
    // Under threat, the choice is to spoil it or to gain time with a four.
    const all = defending
      ? [...new Set([...defending, ...fours])]
      : position.cells.filter((cell) => cell.isFree && position.priority(cell) > 0);
    const moves = defending && depth <= 0 ? defending : this.#highestPriority(all, this.#width(WIDTH), first);
    let top = moves.length < all.length ? -LIKELY : position.stones + 4 - WIN;
    let best: Cell | undefined;
    for (const cell of moves) {
      const cost = defending?.includes(cell) ? 1 : QUIET;
      const floor = Math.max(alpha, top);
      // Most moves after the first are no better, which a narrow window shows cheaply.
      let score = best ? this.#after(cell, depth - cost, floor, floor + 1) : floor + 1;
      if (!best || (score > floor && score < beta)) score = this.#after(cell, depth - cost, floor, beta);
      if (score > top || !best) best = cell;
      top = Math.max(top, score);
      if (top >= beta) break;
    }
    if (moves.length < all.length) this.#guesses++;
    if (this.#isStopped) return 0;
    this.#table.set(position.key, {
      depth: guesses === this.#guesses ? Infinity : depth,
      least: top > alpha ? top : -WIN,
      most: top < beta ? top : WIN,
      best,
    });
    return top;
  }

  /** The best few, in order, picked without sorting the rest. */
  #highestPriority(cells: readonly Cell[], count: number, first?: Cell): Cell[] {
    const chosen: Cell[] = [];
    const priorities: number[] = [];
    for (const cell of cells) {
      const priority = cell === first ? WIN : this.#position.priority(cell);
      let at = chosen.length;
      while (at > 0 && (priorities[at - 1] ?? 0) < priority) at--;
      if (at >= count) continue;
      chosen.splice(at, 0, cell);
      priorities.splice(at, 0, priority);
      if (chosen.length > count) chosen.length = priorities.length = count;
    }
    return chosen;
  }

  #width(most: number): number {
    return this.#position.cells.length <= SMALL_BOARD ? SMALL_BOARD : most;
  }

  readonly #mustStop = (): boolean => {
    if (++this.#nodes % 32 === 0) this.#isStopped ||= this.#timeLimit.isUp();
    return this.#isStopped;
  };
}
