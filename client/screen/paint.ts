import { graphemesOf, type Line, type Span, type Style, span } from "./views/layout.js";

/** What a terminal can do. */
export interface Abilities {
  readonly unicode: boolean;
  readonly colours: 0 | 16 | 256;
}

const CSI = "\x1b[";
const SHAPES = { bold: "1", dim: "2", inverse: "7" };
// The 256-colour shades are mid-tones, which read on dark and light backgrounds alike.
const CODES: Record<Abilities["colours"], Partial<Record<Style, string>>> = {
  0: SHAPES,
  16: { ...SHAPES, X: "31", O: "36", good: "32", warn: "35" },
  256: { ...SHAPES, X: "38;5;197", O: "38;5;33", good: "38;5;35", warn: "38;5;166" },
};

/** ASCII, and the punctuation, arrows and shapes that every terminal gives one column. */
const SURE_WIDTH = /^[ -~·‹›\u2190-\u2193\u2500-\u25cf]*$/;

/** Turns frames into what a terminal must be sent. Only rows that changed are sent, so nothing flickers. */
export class Painter {
  readonly #abilities: Abilities;
  #shown: string[] = [];

  constructor(abilities: Abilities) {
    this.#abilities = abilities;
  }

  /** Forgets what is on the screen, so that the next frame is sent whole. */
  reset(): void {
    this.#shown = [];
  }

  /** The text that turns the last frame into this one. */
  paint(lines: readonly Line[], width: number): string {
    const rows = lines.map((line) => this.#row(line, width));
    const changes = rows.map((row, y) => (row === this.#shown[y] ? "" : `${CSI}${y + 1};1H${row}`)).join("");
    this.#shown = rows;
    // A terminal that knows synchronised output shows the whole frame at once.
    return changes && `${CSI}?2026h${changes}${CSI}?2026l`;
  }

  #row(line: Line, width: number): string {
    let row = "";
    let column = 0;
    for (const each of line) {
      column += each.width;
      const codes = each.styles.flatMap((style) => CODES[this.#abilities.colours][style] ?? []);
      const text = this.#text(each, column);
      row += codes.length > 0 && text ? `${CSI}${codes.join(";")}m${text}${CSI}m` : text;
    }
    return column < width ? `${row}${CSI}K` : row;
  }

  #text({ text, width }: Span, endColumn: number): string {
    if (!this.#abilities.unicode) return graphemesOf(text).map(toAscii).join("");
    // Terminals disagree on the width of emoji and the like. Clear the place first, and say where it ends.
    return SURE_WIDTH.test(text) ? text : `${CSI}${width}X${text}${CSI}${endColumn + 1}G`;
  }
}

/** A letter without its accents, or else as many question marks as the grapheme is wide. */
function toAscii(grapheme: string): string {
  const bare = grapheme.normalize("NFD").replace(/\p{M}/gu, "");
  return /^[ -~]$/.test(bare) ? bare : "?".repeat(span(grapheme).width);
}
