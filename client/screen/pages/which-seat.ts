// The question of who is at this keyboard, when both seats of a game belong to this computer.
import { opposite, type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";
import type { SeatQuestion } from "../../game/own-seat.js";
import { seatQuestionOf } from "../../text/own-games.js";
import { nameOf } from "../../text/room.js";
import type { PageMessage } from "../messages.js";
import { ARROWS, openHome, openPage, request, showPage } from "../navigation.js";
import type { Next, State } from "../state.js";
import type { Content } from "../widgets/frame.js";
import { glyphsFor } from "../widgets/glyphs.js";
import { centreEach, clickable, fit, type Row, span, wrap } from "../widgets/layout.js";
import { listKeys } from "../widgets/list.js";
import type { HomePage } from "./home.js";

const ROW_WIDTH = 30;

/** Asks, with the seat of the name in use selected. */
export function openWhichSeat(state: State, question: SeatQuestion): Next {
  const selected = question.room.players.O?.id === state.connection.playerId ? "O" : "X";
  return openPage(state, { type: "home", selected, question });
}

/** The arrows select a seat, and Enter or a click takes it. So does its symbol. */
export function updateWhichSeat(state: State, page: HomePage, { room }: SeatQuestion, message: PageMessage): Next {
  const take = (symbol?: PlayerSymbol): Next =>
    symbol ? request(state, { type: "takeSeat", room, symbol }) : { state };
  if (message.type === "item") return take(SYMBOLS[message.index]);
  if (message.type !== "key") return { state };
  const { key } = message;
  const selected = page.selected === "O" ? "O" : "X";
  if (key === "escape") return openHome(state);
  if (ARROWS.has(key)) return showPage(state, { ...page, selected: opposite(selected) });
  return take(key === "enter" ? selected : SYMBOLS.find((symbol) => symbol === key.toUpperCase()));
}

/** The question, and the two names. */
export function viewWhichSeat({ display }: State, page: HomePage, question: SeatQuestion): Content {
  const { room } = question;
  const seats = SYMBOLS.map((symbol, index): Row => {
    const name = nameOf(room, symbol);
    const row: Row =
      symbol === page.selected
        ? fit([span(` ${glyphsFor(display).pointer} ${symbol} ${name}`)], ROW_WIDTH).map((each) => ({
            ...each,
            styles: ["good", "bold", "inverse"],
          }))
        : fit([span(`   ${symbol} `, symbol, "bold"), span(name)], ROW_WIDTH);
    return clickable(row, { type: "item", index });
  });
  return {
    corner: [span(room.code, "bold")],
    message: wrap(seatQuestionOf(question), display.width - 2, "dim"),
    keys: listKeys(display, "play"),
    body: (width) => centreEach([[span("Which player are you?", "bold")], [], ...seats], width),
  };
}
