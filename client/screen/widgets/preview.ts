// Small pictures of games: one beside a list, or several at once.
import type { GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { type PlayerSymbol, type Rules, THREE, variantOf } from "@tictactoe/shared/rules";
import { nameOf } from "../../text/room.js";
import { winnerOf } from "../../view-models/game.js";
import { denseBoard, denseRow, ruledBoard } from "./board.js";
import { type BoardPicture, type Cell, cellsOf } from "./cells.js";
import { type Glyphs, glyphsFor } from "./glyphs.js";
import {
  beside,
  centre,
  clickable,
  clip,
  type Display,
  fit,
  fitBlock,
  type Row,
  span,
  type Tint,
  widestOf,
  widthOf,
} from "./layout.js";
import { compactBoard, GRID_HEIGHT, type SmallBoard, smallBoardsOf } from "./ultimate.js";

/**
 * A small picture of a whole board, to stand beside a list. It takes at most `width` columns and `height` rows,
 * and is empty if the board cannot be shown in so few.
 */
export function boardPreview(game: GameSnapshot, display: Display, width: number, height: number): Row[] {
  const [picture, glyphs] = [{ game }, glyphsFor(display)];
  const pictures = game.boards ? ultimatePictures(picture, glyphs) : standardPictures(picture, width, height, glyphs);
  const fits = (rows: Row[]): boolean => rows.length <= height && rows.every((row) => widthOf(row) <= width);
  return pictures.find((rows) => rows.length > 0 && fits(rows)) ?? [];
}

/** The most columns for the board beside a list of games, and the fewest that are of use. */
const BESIDE_LIST = { most: 44, least: 11 };

/** A list in the middle of a space, and beside it a game's last position if there is room. */
export function withPreview(list: Row[], game: GameSnapshot | undefined, display: Display, width: number): Row[] {
  const spare = Math.min(BESIDE_LIST.most, width - widestOf(list) - 2);
  if (!game || spare < BESIDE_LIST.least) return centre(list, width);
  const preview = centre(boardPreview(game, display, spare, list.length - 1), spare);
  return centre(beside(list, fitBlock([[], ...preview], spare, list.length), 2), width);
}

/** From the best to the smallest. */
function standardPictures(picture: BoardPicture, width: number, height: number, glyphs: Glyphs): Row[][] {
  const cells = cellsOf(picture, glyphs);
  const bare = cells.map((row) => denseRow(row, glyphs));
  // Given just the room for its smallest scale, a dense board does not scroll.
  const labelled = denseBoard(picture, widthOf(bare[0] ?? []) + 4, cells.length + 1, glyphs).rows;
  const tints = cells.map((row) => row.map(tintOf));
  const ruled = ruledBoard(picture, width, height, glyphs) ?? [];
  return [ruled, labelled, bare, bare.map((row) => row.slice(1, -1)), halfBlocks(tints, glyphs)];
}

function ultimatePictures(picture: BoardPicture, glyphs: Glyphs): Row[][] {
  const boards = smallBoardsOf(picture, glyphs);
  const rule = Array<Tint>(GRID_HEIGHT).fill("crosshair");
  const across = ({ cells, result }: SmallBoard, y: number): Tint[] =>
    (cells[y] ?? []).map((cell) => (result === "drawn" ? "faint" : (result ?? tintOf(cell))));
  const row = (band: SmallBoard[], y: number): Tint[] =>
    band.flatMap((board): Tint[] => ["crosshair", ...across(board, y)]).slice(1);
  const tints = boards.flatMap((band) => [rule, ...THREE.map((y) => row(band, y))]);
  const compact = [GRID_HEIGHT + 1, GRID_HEIGHT].map((height) => compactBoard(picture, boards, height, glyphs));
  return [...compact, halfBlocks(tints.slice(1), glyphs)];
}

function tintOf({ symbol, isDimmed }: Cell): Tint {
  return symbol ? (isDimmed ? "faint" : symbol) : "board";
}

/** Two cells to a character, one above the other. Only colour tells them apart, so it needs tints. */
function halfBlocks(tints: Tint[][], { hasTints }: Glyphs): Row[] {
  if (!hasTints) return [];
  return Array.from({ length: Math.ceil(tints.length / 2) }, (_, y) =>
    (tints[2 * y] ?? []).map((top, x) => {
      const bottom = tints[2 * y + 1]?.[x];
      return bottom ? span("▀", `in-${top}`, `on-${bottom}`) : span("▀", `in-${top}`);
    }),
  );
}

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

/** The squarest grid that holds `wanted` boards, or as many as can be made out in the space. */
export function gridFor(rules: Rules, wanted: number, width: number, height: number): BoardGrid {
  const isRuled = Math.max(rules.rows, rules.cols) <= 4;
  const { hasSmallBoards } = variantOf(rules);
  const leastWidth = Math.max(LEAST_WIDTH, hasSmallBoards ? 28 : 2 * rules.cols + 3);
  const leastHeight = 2 + (hasSmallBoards ? 11 : isRuled ? 2 * rules.rows : rules.rows);
  const mostColumns = Math.max(1, Math.floor(width / leastWidth));
  const mostRows = Math.max(1, Math.floor(height / leastHeight));
  const count = width < LEAST_WIDTH ? 0 : Math.min(wanted, MOST_BOARDS, mostColumns * mostRows);
  const columns = Math.min(mostColumns, Math.ceil(Math.max(1, Math.sqrt(count), count / mostRows)));
  const rows = Math.ceil((count || 1) / columns);
  return { count, columns, width: Math.floor(width / columns), height: Math.floor(height / rows) };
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
    const board = room.game ? boardPreview(room.game, display, width - 1, height - 2) : [];
    const rows = [...centre([caption(room, key, width - 1)], width), ...centre(board, width)];
    return key ? rows.map((row) => clickable(row, { key })) : rows;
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
