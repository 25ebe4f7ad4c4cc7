// Choosing a move in Ultimate: where the cursor goes, and why a cell will not do.
import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { describeSmallBoard, formatMove, type Move, smallBoardOf } from "@tictactoe/shared/rules";
import { boardOf } from "../../../game/board.js";
import { isPlayable, positionOf, validMovesIn } from "../../../game/ultimate-position.js";
import { ownSymbols } from "../../../game/viewpoint.js";
import { whereToPlay } from "../../../text/ultimate.js";
import type { RoomPage } from "./page.js";
import { numberedCell, typedCell } from "./typed-cell.js";

const MIDDLE_CELL = 5;

/** The game as drawn, if it is Ultimate and the viewer is to move in it. */
export function ultimateToPlay(page: RoomPage): GameSnapshot | undefined {
  const { game, room, closeReason } = page;
  const isOwnTurn = game?.turn && !closeReason && ownSymbols(page).includes(game.turn);
  return room.rules.variant === "ultimate" && isOwnTurn ? game : undefined;
}

/** On the viewer's turn, puts the cursor on the legal cell nearest the middle of the due board, or nearest itself. */
export function withCursorInPlay(page: RoomPage): RoomPage {
  const game = ultimateToPlay(page);
  // A cell that was typed ahead keeps the cursor.
  if (!game || typedCell(page.typed, page.room.rules)) return page;
  const from = numberedCell(MIDDLE_CELL, game, page.room.rules) ?? page.cursor;
  const distance = ({ row, col }: Move): number => Math.hypot(row - from.row, col - from.col);
  const [cursor = page.cursor] = validMovesIn(game).sort((one, other) => distance(one) - distance(other));
  return { ...page, cursor };
}

/** Why a cell cannot be played, going by what the board shows; `undefined` if it can. */
export function whyNotAllowed(game: GameSnapshot, cell: Move): string | undefined {
  const position = positionOf(game);
  const [own, last] = [smallBoardOf(cell), boardOf(game).lastMove];
  if (isPlayable(position, own)) {
    return game.board[cell.row]?.[cell.col] === "." ? undefined : `${formatMove(cell)} is taken.`;
  }
  const { boards, target } = position;
  const play = `Play ${whereToPlay(target)}`;
  if (target && last)
    return `${play}: the last move, ${formatMove(last)}, was in a ${describeSmallBoard(target)} cell.`;
  const result = boards[own.row]?.[own.col];
  return `${play}: the ${describeSmallBoard(own)} board is ${result === "-" ? "drawn" : `won by ${result}`}.`;
}
