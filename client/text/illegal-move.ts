import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { describeSmallBoard, formatMove, type Move, smallBoardOf } from "@tictactoe/shared/rules";
import { lastMoveOf } from "../game/board.js";
import { forcedBoard, smallBoardState } from "../game/ultimate.js";
import { isPlayable, positionOf } from "../game/ultimate-position.js";
import { whereToPlay } from "./ultimate.js";

/** Why a cell cannot be played, going by what the board shows; `undefined` if it can. */
export function whyNotAllowed(game: GameSnapshot, cell: Move): string | undefined {
  const own = smallBoardOf(cell);
  if (!game.boards || isPlayable(positionOf(game), own)) {
    return game.board[cell.row]?.[cell.col] === "." ? undefined : `${formatMove(cell)} is taken.`;
  }
  const [target, last] = [forcedBoard(game), lastMoveOf(game)];
  const play = `Play ${whereToPlay(target)}`;
  if (target && last)
    return `${play}: the last move, ${formatMove(last)}, was in a ${describeSmallBoard(target)} cell.`;
  const state = smallBoardState(game, own);
  return `${play}: the ${describeSmallBoard(own)} board is ${state === "-" ? "drawn" : `won by ${state}`}.`;
}
