import jsQR from "jsqr";
import { terminalSvg } from "../../scripts/terminal-svg.mjs";

/**
 * The text of the QR code on a screen, as `tmux capture-pane -e` or the painter prints it. It is read from a picture
 * of the screen's backgrounds and blocks. A negative is not read.
 */
export async function scanScreen(text, cols, rows, theme) {
  const svg = await terminalSvg(text, cols, rows, theme);
  const [width, height] = svg
    .match(/width="(\d+)" height="(\d+)"/)
    .slice(1)
    .map(Number);
  const pixels = new Uint8ClampedArray(width * height * 4);
  for (const [rect] of svg.matchAll(/<rect [^>]*>/g)) {
    const number = (name) => Number(rect.match(new RegExp(` ${name}="([\\d.]+)"`))?.[1] ?? 0);
    const [, fill] = rect.match(/fill="(.*?)"/);
    const rgb = fill.startsWith("#") ? Buffer.from(fill.slice(1), "hex") : fill.match(/\d+/g).map(Number);
    const [left, top, right, bottom] = [0, 0, number("width"), number("height")].map((size, index) =>
      Math.round(size + number(index % 2 ? "y" : "x")),
    );
    const colour = [...rgb, 255];
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) pixels.set(colour, (y * width + x) * 4);
  }
  return jsQR(pixels, width, height, { inversionAttempts: "dontInvert" })?.data;
}
