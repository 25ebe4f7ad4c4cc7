import type { Move } from "@tictactoe/shared/rules";
import { innerWidth, isNarrow, type KeyHints } from "./frame.js";
import { type Glyphs, glyphsFor } from "./glyphs.js";
import {
  clickable,
  type Display,
  fit,
  type Input,
  type Row,
  restyled,
  SELECTED,
  type Span,
  scrolled,
  scrollTo,
  span,
} from "./layout.js";

/** The rows that the frame and a list's headings take. */
const ROWS_AROUND_ITEMS = 8;
/** The space before each column of a list. The first holds the pointer. */
export const COLUMN_GAP = 2;
/** The columns that long names leave for a board beside the list, unless they would be cut below their least. */
const PREVIEW_WIDTH = 17;
const LEAST_NAME_WIDTH = 9;

/** A list to choose from. A column is as wide as its widest cell, and is left out if its heading is `false`. */
export interface List {
  readonly headings: readonly (string | false)[];
  /** The indexes of the columns that hold names, which are cut to fit. */
  readonly names: readonly number[];
  readonly items: readonly { readonly cells: readonly (string | Span)[]; readonly isDim?: boolean }[];
  readonly selected: number;
}

/** The list under its headings, scrolled to the selected item. */
export function listView({ headings, names, items, selected }: List, display: Display, height: number): Row[] {
  const spanOf = (cell: string | Span = ""): Span => (typeof cell === "string" ? span(cell) : cell);
  const columns = headings.flatMap((heading, x) => {
    const width = Math.max(...[heading || "", ...items.map(({ cells }) => cells[x])].map((cell) => spanOf(cell).width));
    return heading === false || width === 0 ? [] : { x, width, isName: names.includes(x) };
  });
  const used = columns.reduce((sum, { isName, width }) => sum + COLUMN_GAP + (isName ? 0 : width), 0);
  const share = (kept: number): number => Math.floor((innerWidth(display) - used - kept) / names.length);
  const nameWidth = Math.min(share(0), Math.max(LEAST_NAME_WIDTH, share(isNarrow(display) ? 0 : PREVIEW_WIDTH)));
  const rowOf = (cells: readonly (string | Span)[], pointer = ""): Row =>
    columns.flatMap(({ x, width, isName }, index) => [
      span((index === 0 ? pointer : "").padEnd(COLUMN_GAP)),
      ...fit([spanOf(cells[x])], isName ? Math.min(width, nameWidth) : width),
    ]);
  const rows = items.map(({ cells, isDim }, item) => {
    const row = rowOf(cells, item === selected ? glyphsFor(display).pointer : "");
    return clickable(restyled(row, item === selected ? SELECTED : isDim ? ["dim"] : []), { item });
  });
  const table = [[], restyled(rowOf(headings.map(String)), ["dim"]), ...scrolled(rows, selected, height - 2)];
  return Array.from({ length: height }, (_, y) => table[y] ?? []);
}

/** `scrolled`, with an arrow after the first row or the last if there are more that way. */
export function scrolledWithArrows(rows: readonly Row[], selected: number, height: number, glyphs: Glyphs): Row[] {
  const first = scrollTo(selected, rows.length, height);
  return rows.slice(first, first + height).map((row, y) => {
    const above = y === 0 && first > 0 && glyphs.above;
    const below = y === height - 1 && first + height < rows.length && glyphs.below;
    return [...row, span(above || below || " ", "warn", "bold")];
  });
}

/** The keys of a list. `enter` is what Enter does, unless the list is empty. `others` are the page's own. */
export function listKeys(display: Display, enter?: string, others: KeyHints = []): KeyHints {
  if (!enter) return [...others, ["esc", "home"]];
  return [[glyphsFor(display).upDown, "choose"], ["enter", enter], ...others, ["esc", "home"]];
}

/** How far PageUp and PageDown go: no further than a list shows at once. */
export function pageSizeFor(display: Display): number {
  return Math.max(1, display.height - ROWS_AROUND_ITEMS);
}

/** The index that a key or a click selects. It stops at the last of `count` items. */
export function selectionAfter({ key = "", item }: Input, selected: number, count: number, pageSize: number): number {
  const jumps = new Map(Object.entries({ pageup: -pageSize, pagedown: pageSize, home: -selected, end: count }));
  const step = jumps.get(key) ?? ARROWS.get(key)?.row ?? 0;
  return item ?? Math.max(0, Math.min(count - 1, selected + step));
}

/** Moves a list's selection, and returns the item if the input also chooses it, as Enter and a click do. */
export function chooseFrom<T>(
  items: readonly T[],
  list: { selected: number },
  input: Input,
  display: Display,
): T | undefined {
  list.selected = selectionAfter(input, list.selected, items.length, pageSizeFor(display));
  return input.key === "enter" || input.item !== undefined ? items[list.selected] : undefined;
}

/** Which way each arrow key points. */
export const ARROWS: ReadonlyMap<string, Move> = new Map([
  ["up", { row: -1, col: 0 }],
  ["down", { row: 1, col: 0 }],
  ["left", { row: 0, col: -1 }],
  ["right", { row: 0, col: 1 }],
]);
