import { isThreeByThree, type PlayerSymbol, SYMBOLS } from "@tictactoe/shared/rules";
import { isAway } from "../../../game/presence.js";
import { ownSymbols } from "../../../game/viewpoint.js";
import { boardNameOf, nameOf } from "../../../text/room.js";
import type { State } from "../../state.js";
import { glyphsFor } from "../../widgets/glyphs.js";
import { gap, type Row, span, spread } from "../../widgets/layout.js";
import type { RoomPage } from "./page.js";

const LOW_TIME_SECONDS = 5;

/** Beside the board: names, the score, whose turn it is, the clock and the spectators. */
export function panelView({ display, now }: State, page: RoomPage, width: number, height: number): Row[] {
  const glyphs = glyphsFor(display);
  const spacer: Row[] = height >= 14 ? [[]] : [];
  const indent = gap(width >= 16 ? 4 : width >= 12 ? 2 : 0);
  const figure = (label: string, value: Row): Row => spread([indent, span(label, "dim")], value, width);
  const seat = (symbol: PlayerSymbol): Row[] => {
    const toMove = page.game?.turn === symbol;
    const pointer = span(toMove ? `${glyphs.pointer} ` : "  ", "good", "bold");
    const name = toMove ? span(nameOf(page.room, symbol), "bold") : span(nameOf(page.room, symbol));
    const wins = span(String(page.room.players[symbol]?.wins ?? 0), "bold");
    return [
      spread([pointer, span(`${symbol} `, symbol, "bold"), name], [wins], width),
      [indent, ...aboutSeat(page, symbol)],
      ...spacer,
    ];
  };
  const { spectators } = page.presence;
  const { rules } = page.room;
  const aboutRules = rules.variant ? figure(boardNameOf(rules), []) : figure("In a row", [span(String(rules.inARow))]);
  return [
    ...SYMBOLS.flatMap(seat),
    figure("Draws", [span(String(page.room.draws), "bold")]),
    ...spacer,
    ...spacer.map(() => [span(glyphs.across.repeat(width), "dim")]),
    ...spacer,
    ...(isThreeByThree(rules) || height < 8 ? [] : [aboutRules]),
    figure("Watching", [span(String(spectators))]),
    page.turnEndsAt === undefined ? [] : figure("Clock", clock(page.turnEndsAt - now)),
  ];
}

function aboutSeat(page: RoomPage, symbol: PlayerSymbol): Row {
  const level = page.room.players[symbol]?.level;
  if (level) return [span(level, "dim")];
  const own = ownSymbols(page);
  if (own.includes(symbol)) return [span(own.length === 1 ? "you" : "", "dim")];
  return isAway(page.presence, page.room, symbol) ? [span("not connected", "warn")] : [span("connected", "dim")];
}

function clock(msLeft: number): Row {
  const seconds = Math.max(0, Math.ceil(msLeft / 1000));
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return [seconds <= LOW_TIME_SECONDS ? span(text, "warn", "bold", "inverse") : span(text, "bold")];
}
