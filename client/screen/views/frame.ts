import type { State } from "../state.js";
import { glyphsFor } from "./glyphs.js";
import {
  centreEach,
  clickable,
  type Display,
  gap,
  type Line,
  middle,
  type Span,
  span,
  spread,
  widthOf,
  wrap,
} from "./layout.js";

/** A key, and what it does. */
export type KeyHint = readonly [key: string, does: string];

/** What a page puts into the frame that all pages share. */
export interface Content {
  /** For the top right corner. */
  readonly corner: Line;
  /** Centred under the body. A notice takes the place of all but the first line. */
  readonly message: readonly Line[];
  readonly keys: readonly KeyHint[];
  /** Set to leave the mouse free to select text. */
  readonly isForCopying?: boolean;
  /** Set if the body needs every row that can be spared. */
  readonly isTall?: boolean;
  /** Draws the middle, in the room that is left. */
  body(width: number, height: number): readonly Line[];
}

/** The width inside the frame's margins. */
export function innerWidth(display: Display): number {
  return display.width - 2;
}

/** Whether the window is narrow enough to want short forms. */
export function isNarrow(display: Display): boolean {
  return display.width < 64;
}

/** The keys of a list. `enter` is what Enter does, unless the list is empty. */
export function listKeys(display: Display, enter?: string): KeyHint[] {
  const choosing: KeyHint[] = enter
    ? [
        [glyphsFor(display).upDown, "choose"],
        ["enter", enter],
      ]
    : [];
  return [...choosing, ["esc", "home"], ["q", "quit"]];
}

/** A whole screen: the header, the page's body, its message, and its keys. */
export function frame(state: State, display: Display, content: Content): Line[] {
  const width = innerWidth(display);
  // Fixed heights keep the body still as messages and keys come and go.
  const [messageRows, keyRows] = isNarrow(display) ? [3, 2] : [2, 1];
  const notice = state.notice ? wrap(state.notice, width, "warn", "bold") : undefined;
  const kept = content.message.slice(0, notice && notice.length >= messageRows ? 0 : notice && 1);
  const message = [...kept, ...(notice ?? []), [], [], []].slice(0, messageRows);
  const keys = [[], ...keyLines(content.keys, width, !content.isForCopying)].slice(-keyRows);
  const spacer: Line[] = display.height >= (content.isTall ? 25 : 24) ? [[]] : [];
  const height = display.height - 1 - messageRows - spacer.length - keyRows;
  const lines = [
    spread([span("tic-tac-toe", "bold")], [...content.corner, ...connection(state, display)], width),
    ...middle(content.body(width, height), height),
    ...centreEach([...message, ...spacer, ...keys], width),
  ];
  return lines.map((line) => [gap(1), ...line]);
}

function connection({ status }: State, display: Display): Line {
  const dot = display.unicode ? "● " : "* ";
  if (status === "connected") return [gap(2), span(dot, "good"), span("online", "dim")];
  return [gap(2), span(status === "reconnecting" ? "reconnecting..." : "server busy...", "warn", "bold")];
}

function keyLines(keys: readonly KeyHint[], width: number, canClick: boolean): Line[] {
  const lay = (between: number): Span[][] => {
    const lines: Span[][] = [];
    for (const [key, does] of keys) {
      const text = [span(key, "bold"), span(` ${does}`, "dim")];
      const hint =
        /^([\w?]|enter|esc)$/.test(key) && canClick ? [...clickable(text, key === "esc" ? "escape" : key)] : text;
      const last = lines.at(-1);
      if (last && widthOf([...last, ...hint]) + between <= width) last.push(gap(between), ...hint);
      else lines.push(hint);
    }
    return lines;
  };
  return lay(3).length === 1 ? lay(3) : lay(2);
}
