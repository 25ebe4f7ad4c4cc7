import type { Question } from "../../view-models/model.js";
import type { App } from "../app.js";
import { centreEach, clickable, type Display, flow, gap, middle, type Row, span, spread, wrap } from "./layout.js";

/** A key, and what it does. */
export type KeyHint = readonly [key: string, does: string];

/** Hints that are written with conditions. */
export type KeyHints = readonly (KeyHint | false | undefined)[];

/** How many rows are kept for the message, and for the keys. */
export interface Footer {
  readonly messageRows: number;
  readonly keyRows: number;
}

/** What a page puts into the frame that all pages share. */
export interface Content {
  /** For the top right corner. */
  readonly corner: Row;
  /** Centred under the body. A notice takes the place of all but the first row. */
  readonly message: readonly Row[];
  /** The frame adds `q`. */
  readonly keys: KeyHints;
  /** Set to leave the mouse free to select text. */
  readonly isForCopying?: boolean;
  /** Set if the body needs every row that can be spared. */
  readonly isTall?: boolean;
  /** In place of the usual rows. A longer message then takes rows from the body, and the last keys may be left out. */
  readonly footer?: Footer;
  /** Draws the middle, in the space that is left. */
  body(width: number, height: number): readonly Row[];
}

/** The width inside the frame's margins. */
export function innerWidth(display: Display): number {
  return display.width - 2;
}

/** Whether the window is narrow enough to want short forms. */
export function isNarrow(display: Display): boolean {
  return display.width < 64;
}

/** A whole screen: the header, the page's body, its message, and its keys. */
export function frame(app: App, own: Content): Row[] {
  const { display, asking } = app;
  const width = innerWidth(display);
  const content = asking ? { ...own, ...viewQuestion(asking, width) } : own;
  // Fixed heights keep the body still as messages and keys come and go.
  const { footer } = content;
  const usual: Footer = isNarrow(display) ? { messageRows: 3, keyRows: 2 } : { messageRows: 2, keyRows: 1 };
  const { messageRows, keyRows } = footer ?? usual;
  const notice = app.notice ? wrap(app.notice, width, "warn", "bold") : undefined;
  const kept = content.message.slice(0, notice && notice.length >= messageRows ? 0 : notice && 1);
  const said = [...kept, ...(notice ?? [])];
  const length = footer ? Math.max(messageRows, Math.min(said.length, display.height >> 1)) : messageRows;
  const message = Array.from({ length }, (_, y) => said[y] ?? []);
  const hints = keyHintRows(
    [...content.keys, app.page.type !== "prompt" && ["q", "quit"]],
    width,
    !content.isForCopying,
  );
  const keys = [[], ...(footer ? hints.slice(0, keyRows) : hints)].slice(-keyRows);
  const spacer: Row[] = display.height >= (content.isTall ? 25 : 24) ? [[]] : [];
  const height = display.height - 1 - message.length - spacer.length - keyRows;
  const body = content.body(width, height).slice(0, height);
  // The message follows the body, however tall the window is. Only the keys stay at the bottom.
  const apart: Row[] = body.length < height ? [[]] : [];
  const rows = [
    spread([span("tic-tac-toe", "bold")], [...content.corner, ...connectionStatus(app)], width),
    ...middle([...body, ...apart, ...centreEach(message, width)], height + message.length),
    ...centreEach([...spacer, ...keys], width),
  ];
  return rows.map((row) => [gap(1), ...row]);
}

function viewQuestion({ text, yes, no }: Question, width: number): Pick<Content, "message" | "keys"> {
  return {
    message: wrap(`${text} (y/n)`, width, "warn", "bold"),
    keys: [
      ["y", yes],
      ["n", no],
    ],
  };
}

function connectionStatus({ status, isStoreDown, context, display }: App): Row {
  const dot = display.unicode ? "● " : "* ";
  const sharing = isNarrow(display) ? "shared" : "shared on the network";
  const shared = context.links.isSharing ? span(sharing, "warn", "bold") : undefined;
  if (status === "connected") return [gap(2), span(dot, "good"), shared ?? span("online", "dim")];
  const delay = isStoreDown ? "server trouble..." : "server busy...";
  const trouble = span(status === "reconnecting" ? "reconnecting..." : delay, "warn", "bold");
  return shared ? [gap(2), shared, gap(2), trouble] : [gap(2), trouble];
}

function keyHintRows(keys: KeyHints, width: number, canClick: boolean): Row[] {
  const hints = keys
    .filter((each) => !!each)
    .map(([key, does]): Row => {
      const text = [span(key, "bold"), span(` ${does}`, "dim")];
      const isOneKey = /^([\w?=-]|enter|esc)$/.test(key);
      return isOneKey && canClick ? clickable(text, { key: key === "esc" ? "escape" : key }) : text;
    });
  return flow(hints, width, flow(hints, width, 3).length === 1 ? 3 : 2);
}
