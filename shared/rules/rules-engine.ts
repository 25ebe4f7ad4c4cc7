import { Board, type Size } from "./board.js";
import { GameState } from "./game-state.js";
import type { Move } from "./move.js";
import type { PlayerSymbol } from "./player.js";

/** A board's size, and how many symbols in a line win on it. */
export interface Rules extends Size {
  readonly inARow: number;
}

/** Along a row, down a column, and down both diagonals. */
export const DIRECTIONS: readonly Move[] = [
  { row: 0, col: 1 },
  { row: 1, col: 0 },
  { row: 1, col: 1 },
  { row: 1, col: -1 },
];

/** Judges moves and boards under one set of rules. */
export class RulesEngine {
  readonly rules: Rules;
  /** The board that a game starts on. */
  readonly emptyBoard: Board;

  /** 3×3 by default. `inARow` defaults to the shorter side up to 4, and to 5 from side 7. */
  constructor({ rows, cols, inARow }: Partial<Rules> = {}) {
    const board = new Board(rows ?? cols, cols);
    const shorter = Math.min(board.rows, board.cols);
    const length = inARow ?? (shorter >= 7 ? 5 : Math.min(shorter, 4));
    if (!Number.isInteger(length) || length < 1 || length > Math.max(board.rows, board.cols)) {
      throw new RangeError(`${length} in a row does not fit a board of ${board.rows} by ${board.cols}.`);
    }
    this.emptyBoard = board;
    this.rules = { rows: board.rows, cols: board.cols, inARow: length };
  }

  /** Whether the move's cell is on the board and free. */
  isValidMove(board: Board, move: Move): boolean {
    return board.isFree(move);
  }

  /** Throws `IllegalMoveException` unless the move is valid. */
  validateMove(board: Board, move: Move): void {
    board.requireFree(move);
  }

  /** Whether the symbol has a line in a row, a column or either diagonal. */
  checkWin(board: Board, symbol: PlayerSymbol): boolean {
    return board.cells.some((cells, row) =>
      cells.some((cell, col) => cell === symbol && this.lineThrough(board, { row, col }, symbol) !== null),
    );
  }

  /** Whether the board is full and nobody has a line. */
  checkDraw(board: Board): boolean {
    return this.stateOf(board) === GameState.DRAW;
  }

  /** Judges a whole board. */
  stateOf(board: Board): GameState {
    if (this.checkWin(board, "X")) return GameState.X_WON;
    if (this.checkWin(board, "O")) return GameState.O_WON;
    return board.isFull() ? GameState.DRAW : GameState.PLAYING;
  }

  /**
   * The winning line that the symbol has through a cell, or would have by playing there.
   * A line longer than `inARow` wins too, and is given whole.
   */
  lineThrough(board: Board, cell: Move, symbol: PlayerSymbol): Move[] | null {
    for (const step of DIRECTIONS) {
      const behind = countRun(board, cell, -step.row, -step.col, symbol);
      const length = behind + 1 + countRun(board, cell, step.row, step.col, symbol);
      if (length < this.rules.inARow) continue;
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
