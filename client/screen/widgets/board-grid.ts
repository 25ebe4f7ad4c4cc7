// Several games at once, each a small board under its players' names.
import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import { type PlayerSymbol, type Rules, variantOf } from "@tictactoe/shared/rules";
import { winnerOf } from "../../game/result.js";
import { nameOf } from "../../text/room.js";
import { centre, clickable, clip, type Display, fit, type Row, span } from "./layout.js";
import { boardPreview } from "./preview.js";

/** How many boards there are places for, how many stand in a row, and the size of each place. */
export interface BoardGrid {
  readonly count: number;
  readonly columns: number;
  readonly width: number;
  readonly height: number;
}

/** Each has a digit for its key. */
const MOST_BOARDS = 9;
/** A place is wide enough for two short names. */
const LEAST_WIDTH = 19;

/** The grid with the largest places that holds `wanted` boards, or as many as can be made out in the space. */
export function gridFor(rules: Rules, wanted: number, width: number, height: number): BoardGrid {
  const isRuled = Math.max(rules.rows, rules.cols) <= 4;
  const { hasSmallBoards } = variantOf(rules);
  const leastWidth = Math.max(LEAST_WIDTH, hasSmallBoards ? 28 : 2 * rules.cols + 3);
  const leastHeight = 2 + (hasSmallBoards ? 11 : isRuled ? 2 * rules.rows : rules.rows);
  const mostColumns = Math.max(1, Math.floor(width / leastWidth));
  const mostRows = Math.max(1, Math.floor(height / leastHeight));
  const count = width < LEAST_WIDTH ? 0 : Math.min(wanted, MOST_BOARDS, mostColumns * mostRows);
  const grids = Array.from({ length: mostColumns }, (_, index): BoardGrid => {
    const columns = index + 1;
    return {
      count,
      columns,
      width: Math.floor(width / columns),
      height: Math.floor(height / Math.ceil((count || 1) / columns)),
    };
  });
  const scaleOf = (grid: BoardGrid): number => Math.min(grid.width / leastWidth, grid.height / leastHeight);
  return grids.reduce((best, grid) => (scaleOf(grid) > scaleOf(best) ? grid : best));
}

/** The rooms' boards. If they are numbered, a click on one counts as its digit. */
export function boardGrid(
  rooms: readonly RoomSnapshot[],
  grid: BoardGrid,
  display: Display,
  isNumbered: boolean,
): Row[] {
  const { count, columns, width, height } = grid;
  const places = rooms.slice(0, count).map((room, index) => {
    const key = isNumbered ? String(index + 1) : "";
    const board = room.game ? boardPreview(room.game, room.rules, display, width - 1, height - 2) : [];
    const rows = [...centre([caption(room, key, width - 1)], width), ...centre(board, width)];
    return key ? rows.map((row) => clickable(row, { type: "key", key })) : rows;
  });
  // Spare rows go under the grid, rather than between its boards.
  const used = Math.min(height, Math.max(...places.map((rows) => rows.length)) + 1);
  return Array.from({ length: Math.ceil(places.length / columns) * used }, (_, y) => {
    const first = Math.floor(y / used) * columns;
    return places.slice(first, first + columns).flatMap((rows) => fit(rows[y % used] ?? [], width));
  });
}

/** Such as `1 Ada v Grace`, in the symbols' colours. A winner's name is highlighted. */
function caption(room: RoomSnapshot, key: string, width: number): Row {
  const winner = room.game?.turn === null ? winnerOf(room.game) : undefined;
  const number = span(key && `${key} `, "dim");
  const between = span(room.game?.turn === null && !winner ? " = " : " v ", "dim");
  const space = width - number.width - between.width;
  const name = (symbol: PlayerSymbol, other: PlayerSymbol): Row => {
    const most = Math.max(space >> 1, space - span(nameOf(room, other)).width);
    return clip([span(nameOf(room, symbol), symbol, symbol === winner ? "inverse" : "bold")], most);
  };
  return [number, ...name("X", "O"), between, ...name("O", "X")];
}
