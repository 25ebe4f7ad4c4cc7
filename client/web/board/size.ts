import type { GameSnapshot } from "@tictactoe/shared/protocol";
import type { Size } from "@tictactoe/shared/rules";

/** The longest side whose cells still fit a thumb on a 360 px phone. */
const LONGEST_SMALL_SIDE = 7;

/** The rows and columns of a game's board. */
export function boardSize({ board }: GameSnapshot): Size {
  return { rows: board.length, cols: board[0]?.length ?? 0 };
}

/** Whether a board's cells are small, as in Ultimate. */
export function isBig({ rows, cols }: Size): boolean {
  return Math.max(rows, cols) > LONGEST_SMALL_SIDE;
}

/** The numbers from 0 up to, and without, `length`. */
export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
