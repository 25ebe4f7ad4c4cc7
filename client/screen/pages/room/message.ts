// What is said under a game's board.

import type { GameSnapshot } from "@tictactoe/shared/protocol";
import { type PlayerSymbol, variantOf } from "@tictactoe/shared/rules";
import { roomLink } from "../../../game/links.js";
import { hasWon, ownSymbols } from "../../../game/viewpoint.js";
import { screenHintOf } from "../../../text/hint.js";
import { RESIGN_QUESTION } from "../../../text/labels.js";
import { tauntOf } from "../../../text/room.js";
import { absenceOf, levelOfferOf, rematchSeenBy, resultSeenBy, returnOf, turnSeenBy } from "../../../text/viewpoint.js";
import type { State } from "../../state.js";
import { innerWidth, isNarrow } from "../../widgets/frame.js";
import { clip, type Row, type Style, span, wrap } from "../../widgets/layout.js";
import type { RoomPage } from "./page.js";
import { ultimateMessage } from "./ultimate-message.js";

/** A question, or how the game stands and then the latest news. */
export function gameMessage(state: State, page: RoomPage, game: GameSnapshot): Row[] {
  if (page.question) return [[span(`${RESIGN_QUESTION} (y/n)`, "warn", "bold")]];
  return game.turn ? turnMessage(state, page, game, game.turn) : resultMessage(page, game, innerWidth(state.display));
}

function turnMessage({ display, sharing }: State, page: RoomPage, game: GameSnapshot, symbol: PlayerSymbol): Row[] {
  const { room, hint } = page;
  const width = innerWidth(display);
  const turn = clip([span(`${symbol} `, symbol, "bold"), span(turnSeenBy(page, symbol), "bold")], width);
  const news = hint ? wrap(screenHintOf(hint, room.rules), width, "good") : presenceNews(page, width);
  const { pageUrl, commandFor } = sharing;
  const how = pageUrl ? `at: ${roomLink(pageUrl, room.code)}` : `with: ${commandFor("watch", room.code)}`;
  const invitation =
    ownSymbols(page).length > 0 && !room.tournament ? wrap(`Others can watch ${how}`, width, "dim") : [];
  const { hasSmallBoards, explanation } = variantOf(room.rules);
  if (hasSmallBoards) return ultimateMessage(page, game, display, { turn, news, invitation });
  // A variant's rule, or else the command for watching, is shown only until both sides have moved.
  const rule = explanation.at(-1);
  const note = rule ? wrap(rule, width, "dim") : invitation;
  const showsNote = news.length === 0 && game.moves.length < 2 && note.length <= (isNarrow(display) ? 2 : 1);
  return [turn, ...(showsNote ? note : news)];
}

function resultMessage(page: RoomPage, game: GameSnapshot, width: number): Row[] {
  const styles: Style[] = hasWon(page, game) ? ["good", "bold"] : ["bold"];
  const news = [
    wrap(page.offeredLevel ? levelOfferOf(page.offeredLevel) : "", width, "good"),
    absenceNews(page, width),
    wrap(rematchSeenBy(page, game) ?? tauntOf(page.room, game) ?? "", width),
    presenceNews(page, width),
  ];
  const result = wrap(resultSeenBy(page, game), width, ...styles);
  // In a tournament both players move on at once, which is no news.
  return page.room.tournament ? result : [...result, ...(news.find((rows) => rows.length > 0) ?? [])];
}

/** That somebody else has left, or else that they are back. */
function presenceNews(page: RoomPage, width: number): Row[] {
  const absence = absenceNews(page, width);
  return absence.length > 0 ? absence : wrap(returnOf(page) ?? "", width, "good");
}

function absenceNews(page: RoomPage, width: number): Row[] {
  return wrap(absenceOf(page) ?? "", width, "warn", "bold");
}
