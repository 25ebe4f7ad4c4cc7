// Reading the fields that a game of Ultimate has. A small board is named by its row and column, from 0 to 2.
import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { type Move, smallBoardOf, smallBoards, targetOf, toMove, toPair } from "@tictactoe/shared/rules";
import { boardOf } from "./board.js";

/** The small board that the next move must be in; `null` if none is forced, as in every standard game. */
export function forcedBoard(game: GameSnapshot | null): Move | null {
  return game?.target ? toMove(game.target) : null;
}

/** What a small board holds: `X`, `O`, `-` if it is drawn, or `.` while it is open. */
export function smallBoardState({ boards }: GameSnapshot, { row, col }: Move): string {
  return boards?.[row]?.[col] ?? ".";
}

/** The small boards that are in a state, in reading order. */
export function smallBoardsIn({ boards = [] }: GameSnapshot, state: string): Move[] {
  return boards.flatMap((text, row) => [...text].flatMap((each, col) => (each === state ? [{ row, col }] : [])));
}

/** The three small boards that won the game; none unless a line did. */
export function winningBoards({ line = [] }: GameSnapshot): Move[] {
  return line.map(([row, col]) => smallBoardOf({ row, col }));
}

/** Adds the fields of Ultimate to a position. The server sends them only for a game's latest. */
export function withSmallBoards(game: GameSnapshot): GameSnapshot {
  const board = boardOf(game);
  const target = game.turn && targetOf(board);
  return { ...game, boards: smallBoards(board), target: target && toPair(target) };
}
