// Rows of styled text, and ways to arrange them. Nothing here knows of escape sequences.

import type { Move } from "@tictactoe/shared/rules";
import { plainText } from "@tictactoe/shared/text";
import stringWidth from "string-width";

export type { Display } from "../../terminal/raw-terminal.js";

/** A colour of a tinted board. Each is the same on a dark terminal and a light one. */
export type Tint =
  "board" | "crosshair" | "cursor" | "last" | "danger" | "strike" | "X" | "O" | "faint" | "black" | "white";

/** A colour that is named for its use. */
type Colour = "X" | "O" | "good" | "warn" | "bad" | "qr-light" | "qr-dark";

/** How a span looks. `in-` a tint is the text's colour, and `on-` its background. */
export type Style = "bold" | "dim" | "inverse" | "underline" | Colour | `in-${Tint}` | `on-${Tint}`;

/** What the user did, as a page sees it: pressed a key or clicked its hint, or clicked a cell or an item of a list. */
export interface Input {
  /** By name (`up`, `enter`, `ctrl-c`) or as its one character. */
  readonly key?: string;
  readonly cell?: Move;
  readonly item?: number;
}

/** A run of text in one style. */
export interface Span {
  readonly text: string;
  readonly width: number;
  readonly styles: readonly Style[];
  /** What a click on it counts as. */
  readonly target?: Input;
  /** The cell of a board that it is a part of. */
  readonly cell?: Move;
}

/** One row of the screen, or of a part of it. */
export type Row = readonly Span[];

/** Text as a span. Every character on the screen comes through here, so none can be a control character. */
export function span(raw: string, ...styles: Style[]): Span {
  const text = plainText(raw);
  return { text, width: /^[ -~\u2500-\u259f]*$/.test(text) ? text.length : stringWidth(text), styles };
}

/** A span of `width` spaces. */
export function gap(width: number): Span {
  return span(" ".repeat(Math.max(0, width)));
}

/** Text of single-width characters, in the middle of `width` columns. */
export function padAround(text: string, width: number): string {
  return text.padStart((width + text.length) / 2).padEnd(width);
}

/** How many columns a row takes. */
export function widthOf(row: Row): number {
  return row.reduce((sum, each) => sum + each.width, 0);
}

/** How many columns a block takes. */
export function widestOf(rows: readonly Row[]): number {
  return Math.max(0, ...rows.map(widthOf));
}

/** The graphemes of a text. */
export function graphemesOf(text: string): string[] {
  return /^[ -~]*$/.test(text) ? [...text] : Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}

/** The start of a text that fits a width. */
function startOf(text: string, width: number): string {
  let start = "";
  let used = 0;
  for (const grapheme of graphemesOf(text)) {
    used += span(grapheme).width;
    if (used > width) break;
    start += grapheme;
  }
  return start;
}

/** A row cut, with dots, if it is wider than `width`. */
export function clip(row: Row, width: number): Row {
  if (widthOf(row) <= width) return row;
  const clipped: Span[] = [];
  for (const each of row) {
    const space = width - 2 - widthOf(clipped);
    const dotted = (): string => `${startOf(each.text, space)}..`.slice(0, width < 2 ? width : undefined);
    if (each.width > space) return [...clipped, span(dotted(), ...each.styles)];
    clipped.push(each);
  }
  return clipped;
}

/** A row cut or padded to exactly `width`. */
export function fit(row: Row, width: number): Row {
  const clipped = clip(row, width);
  return [...clipped, gap(width - widthOf(clipped))];
}

/** Rows cut or padded to exactly `width` and `height`. They stay at the top. */
export function fitBlock(rows: readonly Row[], width: number, height: number): Row[] {
  return Array.from({ length: height }, (_, y) => fit(rows[y] ?? [], width));
}

/** One row at the left edge and one at the right. The left one is cut if both do not fit. */
export function spread(left: Row, right: Row, width: number): Row {
  return [...fit(left, Math.max(0, width - widthOf(right) - 1)), gap(1), ...right];
}

/** Rows moved as one block to the middle of a width. */
export function centre(rows: readonly Row[], width: number): Row[] {
  const margin = gap(Math.floor((width - widestOf(rows)) / 2));
  return rows.map((row) => [margin, ...row]);
}

/** Each row in the middle of a width. */
export function centreEach(rows: readonly Row[], width: number): Row[] {
  return rows.flatMap((row) => centre([row], width));
}

/** Rows in the middle of exactly `height` rows. */
export function middle(rows: readonly Row[], height: number): Row[] {
  const above = Math.max(0, Math.floor((height - rows.length) / 2));
  return Array.from({ length: height }, (_, y) => rows[y - above] ?? []);
}

/** Two blocks side by side, each centred vertically. */
export function beside(left: readonly Row[], right: readonly Row[], between: number): Row[] {
  const height = Math.max(left.length, right.length);
  const rights = middle(right, height);
  const width = widestOf(left) + between;
  return middle(left, height).map((row, y) => [...row, gap(width - widthOf(row)), ...(rights[y] ?? [])]);
}

/** Paragraphs with blank rows between them. To fit a height it drops extras, last first, and then the blank rows. */
export function paragraphs(needed: Row[][], extra: Row[][], height: number): Row[] {
  const rows = [...needed, ...extra].flatMap((part) => (part.length > 0 ? [[], ...part] : [])).slice(1);
  if (rows.length <= height) return rows;
  return extra.length > 0 ? paragraphs(needed, extra.slice(0, -1), height) : needed.flat();
}

/** Text broken at spaces into rows of at most `width`. */
export function wrap(text: string, width: number, ...styles: Style[]): Row[] {
  const rows: string[] = [];
  for (const word of text.split(" ")) {
    const last = rows.at(-1);
    if (last !== undefined && span(`${last} ${word}`).width <= width) {
      rows[rows.length - 1] = `${last} ${word}`;
      continue;
    }
    for (let rest = word; rest !== ""; ) {
      const start = startOf(rest, width) || rest;
      rows.push(start);
      rest = rest.slice(start.length);
    }
  }
  return rows.map((row) => [span(row, ...styles)]);
}

/** Pieces laid out like words, `between` columns apart, in as many rows as they need. */
export function flow(pieces: readonly Row[], width: number, between: number): Row[] {
  const rows: Row[] = [];
  for (const piece of pieces) {
    const longer = [...(rows.at(-1) ?? []), gap(between), ...piece];
    if (rows.length > 0 && widthOf(longer) <= width) rows.splice(-1, 1, longer);
    else rows.push(piece);
  }
  return rows;
}

/** The styles of whatever is selected. */
export const SELECTED: readonly Style[] = ["good", "bold", "inverse"];

/** The same row in other styles, if any are given. */
export function restyled(row: Row, styles: readonly Style[]): Row {
  return styles.length > 0 ? row.map((each) => ({ ...each, styles })) : row;
}

/** The same row, clickable. */
export function clickable(row: Row, target: Input): Row {
  return row.map((each) => ({ ...each, target }));
}

/** What is under a point of the screen, if it can be clicked. */
export function targetAt(rows: readonly Row[], x: number, y: number): Input | undefined {
  let end = 0;
  for (const each of rows[y] ?? []) {
    end += each.width;
    if (x < end) return each.target;
  }
  return undefined;
}

/** The first of `count` items to show, when only `space` fit, so that `wanted` is near the middle. */
export function scrollTo(wanted: number, count: number, space: number): number {
  return Math.max(0, Math.min(count - space, wanted - Math.floor(space / 2)));
}

/** The rows that fit a height, with the selected one near the middle. */
export function scrolled(rows: readonly Row[], selected: number, height: number): Row[] {
  const first = scrollTo(selected, rows.length, height);
  return rows.slice(first, first + height);
}
