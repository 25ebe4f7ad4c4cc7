import type { Move } from "@tictactoe/shared/rules";
import type { KeyHints } from "./frame.js";
import { glyphsFor } from "./glyphs.js";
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
  span,
} from "./layout.js";

/** The rows that the frame and a list's headings take. */
const ROWS_AROUND_ITEMS = 8;
/** The columns that a list has before its first. */
export const POINTER_WIDTH = 2;

/** A list to choose from. A column of width 0 is left out. */
export interface List {
  readonly headings: readonly string[];
  readonly widths: readonly number[];
  readonly items: readonly { readonly cells: readonly (string | Span)[]; readonly isDim?: boolean }[];
  readonly selected: number;
}

/** The list under its headings, scrolled to the selected item. */
export function listView({ headings, widths, items, selected }: List, display: Display, height: number): Row[] {
  const columns = (texts: readonly (string | Span)[]): Row =>
    texts.flatMap((text, column) => {
      const size = [POINTER_WIDTH, ...widths][column] ?? 0;
      return size === 0 ? [] : [...fit([typeof text === "string" ? span(text) : text], size - 1), span(" ")];
    });
  const rows = items.map(({ cells, isDim }, item) => {
    const row = columns([item === selected ? glyphsFor(display).pointer : "", ...cells]);
    return clickable(restyled(row, item === selected ? SELECTED : isDim ? ["dim"] : []), { item });
  });
  const table = [[], restyled(columns(["", ...headings]), ["dim"]), ...scrolled(rows, selected, height - 2)];
  return Array.from({ length: height }, (_, y) => table[y] ?? []);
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
