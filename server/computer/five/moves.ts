// Which moves a search tries, and in what order.
import { Threat } from "./patterns.js";
import type { Position } from "./position.js";

/** A move in a list is its priority times this, plus its cell. */
const CELL_RANGE = 512;

/** What is added to a move's priority, or taken from it, for being each of these. */
const BONUS = { first: 100_000, defence: 4000, inLineWithOwnLast: 400, loneFour: -500 };

/** The lists of moves of all the plies in progress, end to end. Each `list` method starts one at `end`, and moves `end`. */
export class MoveLists {
  end = 0;
  readonly #position: Position;
  readonly #moves: Int32Array;
  /** A cell is marked while it holds `#mark`, so that a new mark clears all the old ones. */
  readonly #marks: Int32Array;
  #mark = 0;

  constructor(position: Position) {
    this.#position = position;
    this.#moves = new Int32Array(position.cells * (position.cells + 2));
    this.#marks = new Int32Array(position.cells);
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
    return highest & (CELL_RANGE - 1);
  }

  /** Lists every cell that is of use to either side. */
  listAll(first: number): void {
    const position = this.#position;
    const { turn, ownLast } = position;
    this.#markCells(ownLast < 0 ? this.end : position.cellsInLine(ownLast, turn, this.#moves, this.end));
    for (let cell = 0; cell < position.cells; cell++) {
      if (!position.isFree(cell) || (position.codeAt(cell, 0) | position.codeAt(cell, 1)) === 0) continue;
      const isLoneFour = position.threatAt(cell, turn) === Threat.LONE_FOUR;
      const bonus = (this.#isMarked(cell) ? BONUS.inLineWithOwnLast : 0) + (isLoneFour ? BONUS.loneFour : 0);
      this.#add(cell, cell === first ? BONUS.first : bonus);
    }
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
    this.#markCells(end);
    for (let at = start; at < end; at++) {
      const cell = moves[at] ?? 0;
      this.#add(cell, cell === first ? BONUS.first : BONUS.defence);
    }
    if (position.countFrom(turn, Threat.LONE_FOUR) === 0) return;
    for (let cell = 0; cell < position.cells; cell++) {
      if (position.threatAt(cell, turn) < Threat.LONE_FOUR || this.#isMarked(cell)) continue;
      this.#add(cell, cell === first ? BONUS.first : 0);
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
      for (let cell = 0; cell < position.cells; cell++)
        if (leadsOn(position.threatAt(cell, turn), least)) this.#add(cell, 0);
    } else {
      for (let at = this.end, end = position.cellsInLine(last, turn, this.#moves, at); at < end; at++) {
        const cell = this.#moves[at] ?? 0;
        if (leadsOn(position.threatAt(cell, turn), least)) this.#add(cell, 0);
      }
    }
  }

  listOne(cell: number): void {
    this.#add(cell, 0);
  }

  #add(cell: number, bonus: number): void {
    this.#moves[this.end++] = (this.#position.priorityOf(cell) + bonus) * CELL_RANGE + cell;
  }

  /** Marks the bare cells that have been written from `end` up to a place, and no others. */
  #markCells(until: number): void {
    this.#mark++;
    for (let at = this.end; at < until; at++) this.#marks[this.#moves[at] ?? 0] = this.#mark;
  }

  #isMarked(cell: number): boolean {
    return this.#marks[cell] === this.#mark;
  }
}

function leadsOn(threat: number, least: number): boolean {
  return threat >= least && threat !== Threat.LONE_FOUR;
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
