// An invitation by link: its QR code beside some text, and the keys and the advice that go with sharing.

import { createRequire } from "node:module";
import { audienceOf, firewallAdvice, type GuestAccess, QUITTING_DISCONNECTS } from "../../terminal/share.js";
import { roomLink } from "../../view-models/links.js";
import type { App } from "../app.js";
import type { KeyHint } from "./frame.js";
import {
  beside,
  centre,
  centreEach,
  type Display,
  paragraphs,
  type Row,
  type Span,
  type Style,
  span,
  widthOf,
  wrap,
} from "./layout.js";

/** What a page invites people to. */
interface InvitationContent {
  readonly code: string;
  readonly pageUrl: string;
  /** What comes before the link, for a column of some width. */
  heading(width: number): Row[];
  /** What comes after it, if there is room. */
  details(width: number): Row[];
}

/** The standard's four modules, or two, which phones also read. */
const QUIET_ZONES = [4, 2];
const GUTTER = 3;
const NARROWEST_COLUMN = 28;
const WIDEST_COLUMN = 44;

/** The invitation, in a space. The link and the command keep a row each where they can, so that they can be copied. */
export function invitationRows(app: App, content: InvitationContent, width: number, height: number): Row[] {
  const link = roomLink(content.pageUrl, content.code);
  const commandRows = labelled("Or in a terminal:", app.guests.commandFor("join", content.code), width);
  for (const quietZone of QUIET_ZONES) {
    const code = qrCode(link, quietZone, app.display);
    const [first] = code;
    if (!first || widthOf(first) > width) continue;
    const column = Math.min(width - widthOf(first) - GUTTER, Math.max(WIDEST_COLUMN, link.length));
    const linkRows = (columns: number): Row[] => [
      ...wrap("Scan the QR code, or open:", columns, "dim"),
      ...wrap(link, columns, "good", "bold"),
    ];
    if (column >= NARROWEST_COLUMN) {
      const isLinkBeside = link.length <= column;
      const under = [...(isLinkBeside ? [] : labelled("Scan it, or open:", link, width)), ...commandRows];
      const needed = [content.heading(column), isLinkBeside ? linkRows(column) : []];
      const text = paragraphs(needed, extras(app, content, column), code.length);
      const rows = paragraphs([centre(beside(code, text, GUTTER), width), centreEach(under, width)], [], height);
      if (rows.length <= height) return rows;
    }
    const stacked = [content.heading(width), code, linkRows(width), commandRows];
    const rows = paragraphs(stacked, extras(app, content, width), height);
    if (rows.length <= height) return centreEach(rows, width);
  }
  const needed = [content.heading(width), wrap(link, width, "good", "bold"), commandRows];
  const enlarge = wrap("Enlarge the window for a QR code.", width, "dim");
  return centreEach(paragraphs([...needed, enlarge], extras(app, content, width), height), width);
}

/** A code, to be read out. */
export function codeRow(code: string): Row {
  return [span("Code  "), span(`  ${code}  `, "good", "bold", "inverse")];
}

/** The key that shares the server, or that moves on to another address. */
export function shareKey({ isLocalOnly, share }: GuestAccess): KeyHint | undefined {
  if (isLocalOnly) return ["s", "share"];
  return share && share.others.length > 0 ? ["a", "next address"] : undefined;
}

/** The paragraphs that are left out, last first, when space is short. */
function extras({ guests: { share } }: App, content: InvitationContent, width: number): Row[][] {
  if (!share) return [content.details(width)];
  const audience = wrap(audienceOf(share), width, share.kind === "local" ? "bold" : "warn");
  return [
    [...audience, ...wrap(QUITTING_DISCONNECTS, width)],
    wrap(firewallAdvice(share), width, "dim"),
    content.details(width),
  ];
}

function labelled(label: string, text: string, width: number): Row[] {
  const row = [span(`${label} `, "dim"), span(text, "bold")];
  return widthOf(row) <= width ? [row] : wrap(text, width, "bold");
}

/** The most bytes that are drawn. A longer link's code would fit no window. */
const MAX_BYTES = 1000;

/** A text's QR code, inside a light border of `quietZone` modules; no rows if the text is too long for one. */
function qrCode(text: string, quietZone: number, { unicode, colours }: Display): Row[] {
  if (Buffer.byteLength(text) > MAX_BYTES) return [];
  // Loaded on first use, and synchronously, so that a view stays a function of the state.
  const { encode }: typeof import("uqr") = createRequire(import.meta.url)("uqr");
  const modules = encode(text, { border: quietZone, boostEcc: true }).data;
  const light: Style[] = colours ? ["in-black", "on-white"] : ["qr-light"];
  // Dark cells are backgrounds, because many fonts leave gaps between full blocks.
  const dark: Style[] = colours ? ["on-black"] : ["qr-dark"];
  if (!unicode) return modules.map((row) => row.map((isDark) => span("  ", ...(isDark ? dark : light))));

  const cell = (isTopDark: boolean, isBottomDark = false): Span =>
    isTopDark && isBottomDark ? span(" ", ...dark) : span(isTopDark ? "▀" : isBottomDark ? "▄" : " ", ...light);
  return modules.flatMap((row, y) => (y % 2 === 0 ? [row.map((isDark, x) => cell(isDark, modules[y + 1]?.[x]))] : []));
}
