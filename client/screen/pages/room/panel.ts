import { formatMove, isDefaultGame, type PlayerSymbol, SYMBOLS, symbolAtPly } from "@tictactoe/shared/rules";
import { absentSymbols } from "../../../game/presence.js";
import { readClock } from "../../../game/turn-clock.js";
import { soleOwnSymbol } from "../../../game/viewpoint.js";
import { NO_MOVES } from "../../../text/labels.js";
import { minutesAndSeconds } from "../../../text/numbers.js";
import { boardNameOf, nameOf } from "../../../text/room.js";
import type { State } from "../../state.js";
import type { DrawnBoard } from "../../widgets/board.js";
import { glyphsFor } from "../../widgets/glyphs.js";
import { gap, type Row, type Style, span, spread, widthOf } from "../../widgets/layout.js";
import type { RoomPage } from "./page.js";

const SHORTEST_BAR = 4;
/** The panel is as tall as the board, but no lower than this if the window allows. */
const LEAST_HEIGHT = 16;

/** Beside the board: names, the score, the clock, the moves and any spectators. Its height never changes in a game. */
export function panelView(state: State, page: RoomPage, width: number, space: number, board: DrawnBoard): Row[] {
  const glyphs = glyphsFor(state.display);
  const height = Math.min(space, Math.max(board.height, LEAST_HEIGHT));
  const spacer: Row[] = height >= 14 ? [[]] : [];
  const indent = gap(width >= 20 ? 4 : width >= 16 ? 2 : 0);
  const figure = (label: string, value = ""): Row => spread([indent, span(label, "dim")], [span(value)], width);
  const seat = (symbol: PlayerSymbol): Row[] => {
    const toMove = page.game?.turn === symbol;
    const pointer = span(toMove ? `${glyphs.pointer} ` : "  ", "good", "bold");
    const name = toMove ? span(nameOf(page.room, symbol), "bold") : span(nameOf(page.room, symbol));
    const wins = span(String(page.room.players[symbol]?.wins ?? 0), "bold");
    // The stone stands under the letter that it is played for.
    const margin = board.stones ? [gap(2), span(`${board.stones[symbol][0]} `, symbol)] : [gap(4)];
    const about = aboutSeat(page, symbol);
    const below = toMove && page.turnEndsAt !== undefined ? withClock(state, page, about, width - 4) : about;
    return [
      spread([pointer, span(`${symbol} `, symbol, "bold"), name], [wins], width),
      [...(widthOf(below) + 4 <= width ? margin : []), ...below],
      ...spacer,
    ];
  };
  const { spectators } = page.presence;
  const { rules, draws } = page.room;
  const aboutRules = rules.variant ? figure(boardNameOf(rules)) : figure("In a row", String(rules.inARow));
  const above = [
    ...spacer,
    ...SYMBOLS.flatMap(seat),
    figure("Draws", String(draws)),
    ...(isDefaultGame(rules) || height < 8 ? [] : [aboutRules]),
    ...(spectators > 0 ? [figure("Watching", String(spectators))] : []),
    ...(height >= 9 ? [[span(glyphs.across.repeat(width), "dim")]] : []),
  ];
  const moves = moveList(page, width - indent.width, height - above.length).map((row) => [indent, ...row]);
  const rows = [...above, ...moves];
  return Array.from({ length: height }, (_, y) => rows[y] ?? []);
}

function aboutSeat(page: RoomPage, symbol: PlayerSymbol): Row {
  const level = page.room.players[symbol]?.level;
  if (level) return [span(level, "dim")];
  if (soleOwnSymbol(page) === symbol) return [span("you", "dim")];
  return absentSymbols(page).includes(symbol) ? [span("not connected", "warn")] : [];
}

/** A bar that drains and the time that is left, after `about` if there is room for it. */
function withClock({ now, connection, display }: State, page: RoomPage, about: Row, width: number): Row {
  const glyphs = glyphsFor(display);
  const { seconds, share, isLow } = readClock(
    page.room,
    (page.turnEndsAt ?? now) - now,
    connection.status === "connected",
  );
  const isKnown = seconds !== undefined;
  const timeStyles: Style[] = isLow ? ["warn", "bold", "inverse"] : [isKnown ? "bold" : "dim"];
  const time = span(minutesAndSeconds(seconds), ...timeStyles);
  const space = width - time.width - 1;
  const before = about.length > 0 && space - widthOf(about) - 1 >= SHORTEST_BAR ? [...about, gap(1)] : [];
  const length = Math.max(0, space - widthOf(before));
  const full = Math.ceil(length * share);
  const bar = [
    span(glyphs.heavyBox.across.repeat(full), isLow ? "warn" : "good", "bold"),
    span((isKnown ? glyphs.across : glyphs.free).repeat(length - full), "dim"),
  ];
  return [...before, ...bar, gap(1), time];
}

/** The latest moves that fit, X's on the left and O's on the right. They are numbered as a replay numbers them. */
function moveList({ game }: RoomPage, width: number, height: number): Row[] {
  const moves = game?.moves ?? [];
  if (height <= 0) return [];
  if (moves.length === 0) return game?.turn === null ? [] : [[span(NO_MOVES, "dim")]];
  const column = width >> 1;
  const digits = Math.max(2, String(moves.length).length);
  const entries = moves.map(([row, col], ply): Row => {
    const number = column > digits + 4 ? `${String(ply + 1).padStart(digits)} ` : " ";
    const styles: Style[] = ply === moves.length - 1 ? [symbolAtPly(ply), "bold"] : [symbolAtPly(ply)];
    return [span(number, "dim"), span(formatMove({ row, col }).padEnd(column - number.length), ...styles)];
  });
  return Array.from({ length: Math.ceil(moves.length / 2) }, (_, y) => entries.slice(2 * y, 2 * y + 2).flat()).slice(
    -height,
  );
}
