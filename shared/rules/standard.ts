import type { Board } from "./board.js";
import type { Move } from "./move.js";
import type { PlayerSymbol } from "./player.js";

/** Along a row, down a column, and down both diagonals. */
export const DIRECTIONS: readonly Move[] = [
  { row: 0, col: 1 },
  { row: 1, col: 0 },
  { row: 1, col: 1 },
  { row: 1, col: -1 },
];

/** The standard game: any free cell may be played, and enough symbols in a line win. A variant overrides that. */
export class Standard {
  constructor(readonly inARow: number) {}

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

  /** The winning line that the symbol has through a cell, or would have by playing there. */
  lineThrough(board: Board, cell: Move, symbol: PlayerSymbol): Move[] | null {
    for (const step of DIRECTIONS) {
      const behind = countRun(board, cell, -step.row, -step.col, symbol);
      const length = behind + 1 + countRun(board, cell, step.row, step.col, symbol);
      if (length < this.inARow) continue;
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
