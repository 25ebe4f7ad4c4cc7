// Reading the fields that a game of Ultimate has. A small board is named by its row and column, from 0 to 2.
import type { GameSnapshot } from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";

/** The small board that the next move must be in; `null` if none is forced, as in every standard game. */
export function forcedBoard(game: GameSnapshot | null): Move | null {
  return game?.target ? { row: game.target[0], col: game.target[1] } : null;
}
