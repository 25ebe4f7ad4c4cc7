import type { PlayerSymbol } from "@tictactoe/shared/rules";
import { ownSymbols, SYMBOLS } from "../../follow/chair.js";
import { isAway } from "../../follow/table.js";
import { isSmall, nameOf } from "../../follow/wording.js";
import type { RoomPage } from "../state.js";
import { glyphsFor } from "./glyphs.js";
import { type Display, gap, type Line, span, spread } from "./layout.js";

const HURRY_SECONDS = 5;

/** Beside the board: names, the score, whose turn it is, the clock and the spectators. */
export function panelView(page: RoomPage, display: Display, width: number, height: number): Line[] {
  const glyphs = glyphsFor(display);
  const spacer: Line[] = height >= 14 ? [[]] : [];
  const figure = (label: string, value: Line): Line => spread([gap(4), span(label, "dim")], value, width);
  const seat = (symbol: PlayerSymbol): Line[] => {
    const toMove = page.game?.turn === symbol;
    const pointer = span(toMove ? `${glyphs.pointer} ` : "  ", "good", "bold");
    const name = toMove ? span(nameOf(page.room, symbol), "bold") : span(nameOf(page.room, symbol));
    const wins = span(String(page.room.players[symbol]?.wins ?? 0), "bold");
    return [
      spread([pointer, span(`${symbol} `, symbol, "bold"), name], [wins], width),
      [gap(4), ...aboutSeat(page, symbol)],
      ...spacer,
    ];
  };
  const { spectators } = page.company;
  return [
    ...SYMBOLS.flatMap(seat),
    figure("Draws", [span(String(page.room.draws), "bold")]),
    ...spacer,
    ...spacer.map(() => [span(glyphs.across.repeat(width), "dim")]),
    ...spacer,
    ...(isSmall(page.room.rules) || height < 8 ? [] : [figure("In a row", [span(String(page.room.rules.inARow))])]),
    figure("Watching", [span(String(spectators))]),
    page.turnEndsAt === undefined ? [] : figure("Clock", clock(page.turnEndsAt - display.now)),
  ];
}

function aboutSeat(page: RoomPage, symbol: PlayerSymbol): Line {
  const level = page.room.players[symbol]?.level;
  if (level) return [span(level, "dim")];
  const own = ownSymbols(page);
  if (own.includes(symbol)) return [span(own.length === 1 ? "you" : "", "dim")];
  return isAway(page.company, page.room, symbol) ? [span("not connected", "warn")] : [span("connected", "dim")];
}

function clock(msLeft: number): Line {
  const seconds = Math.max(0, Math.ceil(msLeft / 1000));
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return [seconds <= HURRY_SECONDS ? span(text, "warn", "bold", "inverse") : span(text, "bold")];
}
