import { createRequire } from "node:module";
import { type Display, type Row, type Span, type Style, span } from "./layout.js";

/** The most bytes that are drawn. A longer link's code would fit no window. */
const MAX_BYTES = 1000;

/** A text's QR code, inside a light border of `quietZone` modules; no rows if the text is too long for one. */
export function qrCode(text: string, quietZone: number, { unicode, colours }: Display): Row[] {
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
