// What is said under a running game of Ultimate.
import type { GameSnapshot } from "@tictactoe/shared/protocol";
import {
  describeSmallBoard,
  formatMove,
  isSameCell,
  opposite,
  placeOf,
  smallBoardOf,
  variantOf,
} from "@tictactoe/shared/rules";
import { forcedBoard } from "../../../game/ultimate.js";
import { positionAfter, type UltimatePosition } from "../../../game/ultimate-position.js";
import { ownSymbols } from "../../../game/viewpoint.js";
import { whyNotAllowed } from "../../../text/illegal-move.js";
import { RULE_PLIES, whereToPlay } from "../../../text/ultimate.js";
import { whyAnyBoard } from "../../../text/ultimate-position.js";
import { innerWidth, isNarrow } from "../../widgets/frame.js";
import { type Display, type Row, span, widthOf, wrap } from "../../widgets/layout.js";
import { ultimateFooter } from "../../widgets/ultimate/board.js";
import type { RoomPage } from "./page.js";
import { ultimateToPlay } from "./ultimate-cursor.js";

/** What any running game says. Ultimate adds to it, and chooses what there is room for. */
interface TurnMessage {
  readonly turn: Row;
  /** A hint, or that somebody has left or come back. */
  readonly news: Row[];
  readonly invitation: Row[];
}

/** Where the rule takes rows from the board, it is shown only until each side has moved. */
const CRAMPED_RULE_PLIES = 2;

/** Whose turn it is and where; where the cursor's move leads; and then news, the rule or the command for watching. */
export function ultimateMessage(page: RoomPage, game: GameSnapshot, display: Display, parts: TurnMessage): Row[] {
  const width = innerWidth(display);
  const spareRows = ultimateFooter(display).messageRows - 2;
  const isThinking = game.turn && page.room.players[game.turn]?.level;
  const where = [...parts.turn, span(` ${whereToPlay(forcedBoard(game))}`)];
  const turn = isThinking || widthOf(where) > width ? parts.turn : where;

  const rule = variantOf(page.room.rules).explanation.flatMap((sentence) => wrap(sentence, width, "dim"));
  const rulePlies = rule.length <= spareRows ? RULE_PLIES : CRAMPED_RULE_PLIES;
  const plies = game.moves.length;
  const teaches = plies < rulePlies && ownSymbols(page).length > 0;
  const invites = plies < rulePlies + 2 && parts.invitation.length <= spareRows;
  const whyAny = wrap(whyAnyBoard(game, isNarrow(display)) ?? "", width, "dim");
  const notes = [parts.news, whyAny, teaches ? rule : [], invites ? parts.invitation : []];
  const note = notes.find((rows) => rows.length > 0) ?? [];
  if (spareRows === 0 && note.length > 0) return note.length === 1 || note === rule ? [turn, ...note] : note;
  const preview = previewText(page);
  return [turn, ...(preview ? wrap(preview, width) : [[]]), ...note];
}

/** The position that the move under the cursor would leave, if the viewer may make it and the game would go on. */
export function previewOf(page: RoomPage): UltimatePosition | undefined {
  const game = ultimateToPlay(page);
  return game && !whyNotAllowed(game, page.cursor) ? positionAfter(game, page.cursor) : undefined;
}

function previewText(page: RoomPage): string {
  const { cursor } = page;
  const game = ultimateToPlay(page);
  if (!game?.turn || whyNotAllowed(game, cursor)) return "";
  const [cell, opponent, preview] = [formatMove(cursor), opposite(game.turn), positionAfter(game, cursor)];
  if (!preview) return `${cell} ends the game`;
  if (preview.target) return `${cell} sends ${opponent} to the ${describeSmallBoard(preview.target)} board`;
  return isSameCell(placeOf(cursor), smallBoardOf(cursor))
    ? `${cell} closes this board: ${opponent} plays anywhere`
    : `${cell} lets ${opponent} play ${whereToPlay(null)}`;
}
