import { CSI } from "../terminal/raw-terminal.js";
import { type Display, graphemesOf, type Row, type Span, type Style, span, type Tint } from "./widgets/layout.js";

const ATTRIBUTES = { bold: "1", dim: "2", underline: "4", inverse: "7" };
/** Each tint as one of the 16 colours, by its code for text, and as one of the 256. */
const TINTS: Record<Tint, readonly [basic: number, indexed: number]> = {
  board: [37, 223],
  crosshair: [97, 180],
  cursor: [92, 78],
  last: [93, 220],
  danger: [95, 210],
  strike: [33, 214],
  X: [31, 161],
  O: [34, 26],
  faint: [90, 137],
  black: [30, 16],
  white: [97, 231],
};

function tintCodes(colours: 16 | 256): Partial<Record<Style, string>> {
  const codes = Object.entries(TINTS).flatMap(([tint, [basic, indexed]]) => [
    [`in-${tint}`, colours === 16 ? `${basic}` : `38;5;${indexed}`],
    [`on-${tint}`, colours === 16 ? `${basic + 10}` : `48;5;${indexed}`],
  ]);
  return Object.fromEntries(codes);
}

// The 256-colour shades are mid-tones, which read on dark and light backgrounds alike.
const CODES: Record<Display["colours"], Partial<Record<Style, string>>> = {
  // A QR code keeps its black and white, or a light terminal would show a negative, which not every scanner reads.
  // Its light cells are inverse, so that it is still there on a terminal that has no colours at all.
  0: { ...ATTRIBUTES, "qr-light": "97;40;7", "qr-dark": "40" },
  16: { ...ATTRIBUTES, ...tintCodes(16), X: "31", O: "36", good: "32", warn: "35", bad: "31" },
  256: {
    ...ATTRIBUTES,
    ...tintCodes(256),
    X: "38;5;197",
    O: "38;5;33",
    good: "38;5;35",
    warn: "38;5;166",
    bad: "38;5;167",
  },
};

/** ASCII, and the punctuation, arrows and shapes that every terminal gives one column. */
const SINGLE_WIDTH = /^[ -~·•‹›\u2190-\u2193\u2500-\u25cf]*$/;

/** A row as a terminal must be sent it, with the erasing of whatever was beyond it. */
export function paint(spans: Row, { width, colours, unicode }: Display): string {
  let row = "";
  let column = 0;
  for (const each of spans) {
    column += each.width;
    const codes = each.styles.flatMap((style) => CODES[colours][style] ?? []);
    const text = unicode ? toItsWidth(each, column) : graphemesOf(each.text).map(toAscii).join("");
    row += codes.length > 0 && text ? `${CSI}${codes.join(";")}m${text}${CSI}m` : text;
  }
  return column < width ? `${row}${CSI}K` : row;
}

/** Terminals disagree on the width of emoji and the like. This erases the cells first, and then puts the cursor after them. */
function toItsWidth({ text, width }: Span, endColumn: number): string {
  return SINGLE_WIDTH.test(text) ? text : `${CSI}${width}X${text}${CSI}${endColumn + 1}G`;
}

/** A letter without its accents, or else as many question marks as the grapheme is wide. */
function toAscii(grapheme: string): string {
  const bare = grapheme.normalize("NFD").replace(/\p{M}/gu, "");
  return /^[ -~]$/.test(bare) ? bare : "?".repeat(span(grapheme).width);
}
