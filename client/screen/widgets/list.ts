import type { Move } from "@tictactoe/shared/rules";
import type { PageMessage } from "../state.js";
import type { KeyHint } from "./frame.js";
import { glyphsFor } from "./glyphs.js";
import { centre, clickable, type Display, fit, type Row, type Span, type Style, scrollTo, span } from "./layout.js";

/** The rows that the frame and a list's headings take. */
const ROWS_AROUND_ITEMS = 8;

/** A list to choose from. A column of width 0 is left out. */
export interface List {
  readonly headings: readonly string[];
  readonly widths: readonly number[];
  readonly items: readonly { readonly cells: readonly (string | Span)[]; readonly isDim?: boolean }[];
  readonly selected: number;
}

/** The list under its headings, scrolled to the selected item. */
export function listView(
  { headings, widths, items, selected }: List,
  display: Display,
  width: number,
  height: number,
): Row[] {
  const columns = (texts: readonly (string | Span)[], ...styles: Style[]): Row =>
    texts.flatMap((text, column) => {
      const size = [2, ...widths][column] ?? 0;
      const spans = size === 0 ? [] : [...fit([typeof text === "string" ? span(text) : text], size - 1), span(" ")];
      return styles.length > 0 ? spans.map((each) => ({ ...each, styles })) : spans;
    });
  const rows = items.map(({ cells, isDim }, index) => {
    const styles: Style[] = index === selected ? ["good", "bold", "inverse"] : isDim ? ["dim"] : [];
    return clickable(columns([index === selected ? glyphsFor(display).pointer : "", ...cells], ...styles), {
      type: "item",
      index,
    });
  });
  const first = scrollTo(selected, rows.length, height - 2);
  const table = [[], columns(["", ...headings], "dim"), ...rows.slice(first, first + height - 2)];
  return centre([...table, ...Array.from({ length: height - table.length }, (): Row => [])], width);
}

/** The keys of a list. `enter` is what Enter does, unless the list is empty. `others` are the page's own. */
export function listKeys(display: Display, enter?: string, others: readonly KeyHint[] = []): KeyHint[] {
  const choosing: KeyHint[] = enter
    ? [
        [glyphsFor(display).upDown, "choose"],
        ["enter", enter],
      ]
    : [];
  return [...choosing, ...others, ["esc", "home"], ["q", "quit"]];
}

/** How far PageUp and PageDown go: no further than a list shows at once. */
export function pageSizeFor(display: Display): number {
  return Math.max(1, display.height - ROWS_AROUND_ITEMS);
}

/**
 * The item that a key or a click selects, and whether it also chooses it, as Enter and a click do.
 * It stops at the last of `count` items. Other messages select nothing.
 */
export function selectionAfter(
  message: PageMessage,
  selected: number,
  count: number,
  pageSize = 10,
): { index: number; isChosen: boolean } | undefined {
  if (message.type === "item") return { index: message.index, isChosen: true };
  if (message.type !== "key") return undefined;
  const jumps = new Map([
    ["pageup", -pageSize],
    ["pagedown", pageSize],
    ["home", -selected],
    ["end", count],
  ]);
  const step = jumps.get(message.key) ?? ARROWS.get(message.key)?.row ?? 0;
  return { index: Math.max(0, Math.min(count - 1, selected + step)), isChosen: message.key === "enter" };
}

/** Which way each arrow key points. */
export const ARROWS: ReadonlyMap<string, Move> = new Map([
  ["up", { row: -1, col: 0 }],
  ["down", { row: 1, col: 0 }],
  ["left", { row: 0, col: -1 }],
  ["right", { row: 0, col: 1 }],
]);
