import type { Move, Size } from "@tictactoe/shared/rules";

/** The cell that a key moves the focus to; `undefined` if the key is not one of the board's. */
export function cellAfterKey(key: string, { row, col }: Move, { rows, cols }: Size): Move | undefined {
  const cells: Record<string, Move> = {
    ArrowLeft: { row, col: Math.max(0, col - 1) },
    ArrowRight: { row, col: Math.min(cols - 1, col + 1) },
    ArrowUp: { row: Math.max(0, row - 1), col },
    ArrowDown: { row: Math.min(rows - 1, row + 1), col },
    Home: { row, col: 0 },
    End: { row, col: cols - 1 },
    PageUp: { row: 0, col },
    PageDown: { row: rows - 1, col },
  };
  return cells[key];
}
