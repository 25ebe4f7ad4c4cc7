// Where the cursor goes in Ultimate.

import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { variantOf } from "@tictactoe/shared/rules";
import { nearestTo } from "../../../game/board.js";
import { validMovesIn } from "../../../game/ultimate-position.js";
import { ownSymbols } from "../../../game/viewpoint.js";
import { numberedCell, typedCell } from "../typed-cell.js";
import type { RoomPage } from "./page.js";

const MIDDLE_CELL = 5;

/** The game as drawn, if it is Ultimate and the viewer is to move in it. */
export function ultimateToPlay(page: RoomPage): GameSnapshot | undefined {
  const { game, room, closeReason } = page;
  const isOwnTurn = game?.turn && !closeReason && ownSymbols(page).includes(game.turn);
  return variantOf(room.rules).hasSmallBoards && isOwnTurn ? game : undefined;
}

/** On the viewer's turn, puts the cursor on the legal cell nearest the middle of the due board, or nearest itself. */
export function withCursorInPlay(page: RoomPage): RoomPage {
  const game = ultimateToPlay(page);
  // A cell that was typed ahead keeps the cursor.
  if (!game || typedCell(page.typed, page.room.rules)) return page;
  const from = numberedCell(MIDDLE_CELL, game, page.room.rules) ?? page.cursor;
  return { ...page, cursor: nearestTo(from, validMovesIn(game)) ?? page.cursor };
}
