import type { Board, Size } from "./board.js";
import type { Move, Pair } from "./move.js";
import type { PlayerSymbol } from "./player.js";

/** Along a row, down a column, and down both diagonals. */
export const DIRECTIONS: readonly Move[] = [
  { row: 0, col: 1 },
  { row: 1, col: 0 },
  { row: 1, col: 1 },
  { row: 1, col: -1 },
];

/** A board's size, and how many symbols make a line on it. */
export interface Dimensions extends Size {
  readonly inARow: number;
}

/** How a game ended on the board. */
export interface Ending {
  /** `null` in a draw. */
  readonly winner: PlayerSymbol | null;
  /** The `reason` that is sent on the wire. */
  readonly reason: "line" | "full" | "boards";
  /** The cells of the line that ended the game, if one did. */
  readonly line: readonly Move[] | null;
}

/** The fields that a variant adds to a game's snapshot. */
export interface Details {
  readonly boards?: readonly string[];
  readonly target?: Pair | null;
}

const FULL: Ending = { winner: null, reason: "full", line: null };

/**
 * The standard game: any free cell may be played, and enough symbols in a line win.
 * Every other variant extends it, and overrides what differs.
 */
export class Standard {
  /** The game's name in a menu or a list, in one word. */
  readonly title: string;
  /** What the game is, in a line under a menu. */
  readonly summary: string;
  /** What somebody who knows only the standard game is told as play begins. The last sentence matters most. */
  readonly explanation: readonly string[] = [];
  /** Whether the grid is drawn as nine small boards. */
  readonly hasSmallBoards: boolean = false;
  /** Whether every free cell may be played, so that a threat is met by taking its cell. */
  readonly allowsAnyFreeCell: boolean = true;

  constructor(readonly dimensions: Dimensions) {
    this.title = `${dimensions.rows}x${dimensions.cols}`;
    this.summary = `Get ${dimensions.inARow} in a row to win.`;
  }

  /** The moves that may be made next, in reading order. */
  validMoves(board: Board): Move[] {
    return board.validMoves();
  }

  /** Whether any move is left. */
  hasValidMove(board: Board): boolean {
    return !board.isFull();
  }

  /** Whether a move may be made next. */
  isValidMove(board: Board, move: Move): boolean {
    return board.isFree(move);
  }

  /** Throws `IllegalMoveException`, with the reason, unless the move may be made next. */
  validateMove(board: Board, move: Move): void {
    board.requireFree(move);
  }

  /** How the game has ended, on the board that a symbol's move has just made; `null` if it goes on. */
  outcome(board: Board, move: Move, symbol: PlayerSymbol): Ending | null {
    const line = this.lineThrough(board, move, symbol);
    if (line) return { winner: symbol, reason: "line", line };
    return this.hasValidMove(board) ? null : FULL;
  }

  /** The fields to add to the snapshot of a game that has these rows. */
  details(_rows: readonly string[], _lastMove: Move | null, _isOver: boolean): Details | undefined {
    return undefined;
  }

  /** The line that the symbol has through a cell, or would have by playing there. */
  lineThrough(board: Board, cell: Move, symbol: PlayerSymbol): Move[] | null {
    for (const step of DIRECTIONS) {
      const behind = countRun(board, cell, -step.row, -step.col, symbol);
      const length = behind + 1 + countRun(board, cell, step.row, step.col, symbol);
      if (length < this.dimensions.inARow) continue;
      const line: Move[] = [];
      for (let i = -behind; line.length < length; i++) {
        line.push({ row: cell.row + i * step.row, col: cell.col + i * step.col });
      }
      return line;
    }
    return null;
  }
}

/** How many of a symbol follow a cell without a break, in one direction. */
function countRun(board: Board, from: Move, down: number, across: number, symbol: PlayerSymbol): number {
  let count = 0;
  while (board.cellAt(from.row + (count + 1) * down, from.col + (count + 1) * across) === symbol) count++;
  return count;
}
