// What a drawn board needs to know of a position in Ultimate. The next position comes from the shared rules.
import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { isSameCell, type Move, RulesEngine, smallBoards, targetOf } from "@tictactoe/shared/rules";
import { boardOf } from "./board.js";
import { forcedBoard } from "./ultimate.js";

/** The small boards of a game. */
export interface UltimatePosition {
  /** Three strings of `X`, `O`, `-` for drawn and `.` for open. */
  readonly boards: readonly string[];
  /** The small board that is due; `null` if any open one will do. */
  readonly target: Move | null;
}

const ENGINE = new RulesEngine({ variant: "ultimate" });

/** A game's position, as its snapshot gives it. */
export function positionOf(game: GameSnapshot): UltimatePosition {
  return { boards: game.boards ?? [], target: forcedBoard(game) };
}

/** The moves that may be made next, in reading order. */
export function validMovesIn(game: GameSnapshot): Move[] {
  return ENGINE.validMoves(boardOf(game));
}

/** The position that the opponent would face after a legal move; `undefined` if that move ends the game. */
export function positionAfter(game: GameSnapshot, move: Move): UltimatePosition | undefined {
  if (!game.turn) return undefined;
  const board = boardOf(game).applyMove(move, game.turn);
  if (ENGINE.variant.outcome(board, move, game.turn)) return undefined;
  return { boards: smallBoards(board), target: targetOf(board) };
}

/** Whether the next move may be in a small board. */
export function isPlayable({ boards, target }: UltimatePosition, small: Move): boolean {
  return target ? isSameCell(target, small) : boards[small.row]?.[small.col] === ".";
}
