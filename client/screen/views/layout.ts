// Lines of styled text, and ways to arrange them. Nothing here knows of escape sequences.
import { plainText } from "@tictactoe/shared/text";
import stringWidth from "string-width";
import type { Target } from "../state.js";

/** How a span looks. The four colours are named for their use. */
export type Style = "bold" | "dim" | "inverse" | "X" | "O" | "good" | "warn";

/** A run of text in one style. */
export interface Span {
  readonly text: string;
  readonly width: number;
  readonly styles: readonly Style[];
  readonly target?: Target;
}

/** One row of the screen, or of a part of it. */
export type Line = readonly Span[];

/** The window, and what it can show. */
export interface Display {
  readonly width: number;
  readonly height: number;
  readonly unicode: boolean;
  readonly now: number;
}

/** Text as a span. Every character on the screen comes through here, so none can be a control character. */
export function span(raw: string, ...styles: Style[]): Span {
  const text = plainText(raw);
  return { text, width: /^[ -~\u2500-\u259f]*$/.test(text) ? text.length : stringWidth(text), styles };
}

/** So many spaces. */
export function gap(width: number): Span {
  return span(" ".repeat(Math.max(0, width)));
}

export function widthOf(line: Line): number {
  return line.reduce((sum, each) => sum + each.width, 0);
}

function widestOf(lines: readonly Line[]): number {
  return Math.max(0, ...lines.map(widthOf));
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

/** A line cut, with dots, if it is wider than `width`. */
export function clip(line: Line, width: number): Line {
  if (widthOf(line) <= width) return line;
  const clipped: Span[] = [];
  for (const each of line) {
    const room = width - 2 - widthOf(clipped);
    if (each.width > room)
      return [
        ...clipped,
        span(`${startOf(each.text, room)}..`.slice(0, width < 2 ? width : undefined), ...each.styles),
      ];
    clipped.push(each);
  }
  return clipped;
}

/** A line cut or padded to exactly `width`. */
export function fit(line: Line, width: number): Line {
  const clipped = clip(line, width);
  return [...clipped, gap(width - widthOf(clipped))];
}

/** One line at the left edge and one at the right. The left one gives way. */
export function spread(left: Line, right: Line, width: number): Line {
  return [...fit(left, Math.max(0, width - widthOf(right) - 1)), gap(1), ...right];
}

/** Lines moved as one block to the middle of a width. */
export function centre(lines: readonly Line[], width: number): Line[] {
  const margin = gap(Math.floor((width - widestOf(lines)) / 2));
  return lines.map((line) => [margin, ...line]);
}

/** Each line in the middle of a width. */
export function centreEach(lines: readonly Line[], width: number): Line[] {
  return lines.flatMap((line) => centre([line], width));
}

/** Lines in the middle of exactly `height` rows. */
export function middle(lines: readonly Line[], height: number): Line[] {
  const above = Math.max(0, Math.floor((height - lines.length) / 2));
  return Array.from({ length: height }, (_, row) => lines[row - above] ?? []);
}

/** Two blocks side by side, each in the middle of the taller's height. */
export function beside(left: readonly Line[], right: readonly Line[], between: number): Line[] {
  const height = Math.max(left.length, right.length);
  const rights = middle(right, height);
  const width = widestOf(left) + between;
  return middle(left, height).map((line, row) => [...line, gap(width - widthOf(line)), ...(rights[row] ?? [])]);
}

/** Text broken at spaces into lines of at most `width`. */
export function wrap(text: string, width: number, ...styles: Style[]): Line[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && span(`${last} ${word}`).width <= width) {
      lines[lines.length - 1] = `${last} ${word}`;
      continue;
    }
    for (let rest = word; rest !== ""; ) {
      const start = startOf(rest, width) || rest;
      lines.push(start);
      rest = rest.slice(start.length);
    }
  }
  return lines.map((line) => [span(line, ...styles)]);
}

/** The same line, clickable. */
export function clickable(line: Line, target: Target): Line {
  return line.map((each) => ({ ...each, target }));
}

/** What is under a point of the screen, if it can be clicked. */
export function targetAt(lines: readonly Line[], x: number, y: number): Target | undefined {
  let end = 0;
  for (const each of lines[y] ?? []) {
    end += each.width;
    if (x < end) return each.target;
  }
  return undefined;
}

/** The first of `count` items to show, when only `room` fit, so that `wanted` is near the middle. */
export function scrollTo(wanted: number, count: number, room: number): number {
  return Math.max(0, Math.min(count - room, wanted - Math.floor(room / 2)));
}
