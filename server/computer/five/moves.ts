// Which moves a search tries, and in what order.
import { Threat } from "./patterns.js";
import type { Position } from "./position.js";

/** A move in a list is its priority times this, plus its cell. */
const CELL_RANGE = 512;

/** What is added to a move's priority for being each of these. A killer was lately the best move at the same ply. */
const BONUS = { first: 100_000, defence: 4000, killer: 350 };
/** The most that a cell's history adds to its priority, or takes from it. */
const MOST_HISTORY = 550;

/** The lists of moves of all the plies in progress, end to end. Each `list` method starts one at `end`, and moves `end`. */
export class MoveLists {
  end = 0;
  readonly #position: Position;
  readonly #moves: Int32Array;
  /** By `2 * cell + side`: how well playing there has done elsewhere in the search. */
  readonly #history: Int32Array;
  /** By the stones on the board. */
  readonly #killers: Int32Array;

  constructor(position: Position) {
    this.#position = position;
    this.#moves = new Int32Array(position.cells * (position.cells + 2));
    this.#history = new Int32Array(2 * position.cells);
    this.#killers = new Int32Array(position.cells).fill(-1);
  }

  /** The cell of the highest move from `at` to `end`, which it swaps into `at`. Most lists are cut short, so none is sorted. */
  takeBest(at: number, end: number): number {
    const moves = this.#moves;
    let place = at;
    let highest = moves[at] ?? 0;
    for (let other = at + 1; other < end; other++) {
      const move = moves[other] ?? 0;
      if (move <= highest) continue;
      highest = move;
      place = other;
    }
    moves[place] = moves[at] ?? 0;
    moves[at] = highest;
    return this.#cellAt(at);
  }

  /** Lists every cell that is of use to either side. */
  listAll(first: number): void {
    const position = this.#position;
    const { turn, stones } = position;
    const killer = this.#killers[stones];
    for (let cell = 0; cell < position.cells; cell++) {
      if (!position.isFree(cell) || (position.codeAt(cell, 0) | position.codeAt(cell, 1)) === 0) continue;
      const bonus = (this.#history[2 * cell + turn] ?? 0) + (cell === killer ? BONUS.killer : 0);
      this.#add(cell, cell === first ? BONUS.first : bonus);
    }
  }

  /** Notes that the move at `best` has cut a search short, where those from `start` up to it did not. */
  noteCutoff(start: number, best: number, depth: number): void {
    const { turn, stones } = this.#position;
    // History is a moving average, which a deeper search moves further.
    const weight = Math.min(0.3, 0.02 + depth * (0.01 + 0.004 * depth));
    for (let at = start; at <= best; at++) {
      const index = 2 * this.#cellAt(at) + turn;
      const history = this.#history[index] ?? 0;
      this.#history[index] = history + weight * ((at === best ? MOST_HISTORY : -MOST_HISTORY) - history);
    }
    this.#killers[stones] = this.#cellAt(best);
  }

  /** Lists the only answers to the threat of a winning four: the cells that stop every one, and one's own fours. */
  listDefences(first: number): void {
    const position = this.#position;
    const { turn } = position;
    const moves = this.#moves;
    const start = this.end;
    let end = -1;
    for (let four = 0, left = position.count(turn ^ 1, Threat.WINNING_FOUR); left > 0; four++) {
      if (position.threatAt(four, turn ^ 1) !== Threat.WINNING_FOUR) continue;
      left--;
      if (end < 0) {
        moves[start] = four;
        end = position.cellsInLine(four, turn ^ 1, moves, start + 1);
      }
      let kept = start;
      for (let at = start; at < end; at++) {
        const cell = moves[at] ?? 0;
        if (position.isFree(cell) && position.stops(cell, four)) moves[kept++] = cell;
      }
      end = kept;
    }
    for (let at = start; at < end; at++) {
      const cell = moves[at] ?? 0;
      this.#add(cell, cell === first ? BONUS.first : BONUS.defence);
    }
    for (let cell = 0, left = position.countFrom(turn, Threat.LONE_FOUR); left > 0; cell++) {
      if (position.threatAt(cell, turn) < Threat.LONE_FOUR) continue;
      left--;
      let at = start;
      while (at < end && this.#cellAt(at) !== cell) at++;
      if (at === end) this.#add(cell, cell === first ? BONUS.first : 0);
    }
  }

  /** Lists the moves that make at least a threat, and may lead on: those in line with `last`, or with none, all. */
  listThreats(last: number, least: number): void {
    const position = this.#position;
    const { turn } = position;
    if (position.count(turn ^ 1, Threat.FIVE) > 0) {
      const block = position.winningCell(turn ^ 1);
      if (position.threatAt(block, turn) >= Threat.LONE_FOUR) this.#add(block, 0);
    } else if (last < 0) {
      for (let cell = 0; cell < position.cells; cell++) this.#addThreat(cell, least);
    } else {
      for (let at = this.end, end = position.cellsInLine(last, turn, this.#moves, at); at < end; at++) {
        this.#addThreat(this.#moves[at] ?? 0, least);
      }
    }
  }

  listOne(cell: number): void {
    this.#add(cell, 0);
  }

  #addThreat(cell: number, least: number): void {
    const threat = this.#position.threatAt(cell, this.#position.turn);
    if (threat < least || threat === Threat.LONE_FOUR) return;
    if (least < Threat.FOUR || threat > Threat.FOUR || this.#position.hasNextFour(cell)) this.#add(cell, 0);
  }

  #add(cell: number, bonus: number): void {
    this.#moves[this.end++] = (this.#position.priorityOf(cell) + bonus) * CELL_RANGE + cell;
  }

  #cellAt(at: number): number {
    return (this.#moves[at] ?? 0) & (CELL_RANGE - 1);
  }
}

/** The move to make with no search: a win, a block, or the highest priority. Of equals it takes the most central. */
export function obviousMove(position: Position): number {
  const { turn, cells } = position;
  for (const side of [turn, turn ^ 1]) if (position.count(side, Threat.FIVE) > 0) return position.winningCell(side);
  const corner = position.moveAt(cells - 1);
  let [best, highest] = [-1, -Infinity];
  for (let cell = 0; cell < cells; cell++) {
    const { row, col } = position.moveAt(cell);
    const rank = position.priorityOf(cell) - Math.hypot(2 * row - corner.row, 2 * col - corner.col) / 100;
    if (position.isFree(cell) && rank > highest) [best, highest] = [cell, rank];
  }
  return best;
}
