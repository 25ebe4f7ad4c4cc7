import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { Board } from "@tictactoe/shared/rules";

/** A snapshot's board as the shared rules take it: with its last move, which in Ultimate decides the next. */
export function boardOf({ board, moves }: GameSnapshot): Board {
  const last = moves.at(-1);
  return Board.fromRows(board, last && { row: last[0], col: last[1] });
}
