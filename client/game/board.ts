import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { Board, type Move, type Size, toMove } from "@tictactoe/shared/rules";

/** A snapshot's board as the shared rules take it: with its last move, which in Ultimate decides the next. */
export function boardOf(game: GameSnapshot): Board {
  return Board.fromRows(game.board, lastMoveOf(game));
}

/** A game's latest move, if it has one. */
export function lastMoveOf({ moves }: GameSnapshot): Move | undefined {
  const last = moves.at(-1);
  return last && toMove(last);
}

/** Of some cells, the first that is nearest to another; `undefined` if there are none. */
export function nearestTo(from: Move, cells: readonly Move[]): Move | undefined {
  const distance = ({ row, col }: Move): number => Math.hypot(row - from.row, col - from.col);
  return cells.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** The middle cell of a board. */
export function centreOf({ rows, cols }: Size): Move {
  return { row: Math.floor(rows / 2), col: Math.floor(cols / 2) };
}
