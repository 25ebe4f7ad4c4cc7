import { NAMES } from "./servers.js";
import { MEASURES, times } from "./targets.js";

const CHARTED = ["move", "memory", "spectator", "visit"];
const [WIDTH, LABELS, LONGEST_BAR, ROW] = [640, 140, 420, 20];
const PANEL = ROW * (Object.keys(NAMES).length + 2);

/** Each server's costs beside those of bare `ws`, as an SVG bar chart. All bars share one scale. */
export function chart(figures) {
  const most = Math.max(
    ...CHARTED.flatMap((key) => Object.values(figures[key]).map((value) => value / figures[key].bare)),
  );
  const panel = (key, index) => {
    const bars = Object.entries(NAMES).map(([kind, name], i) => {
      const [value, { bare }] = [figures[key][kind], figures[key]];
      const [y, width] = [index * PANEL + (i + 2) * ROW, Math.round((LONGEST_BAR * value) / bare / most)];
      return [
        `<text x="${LABELS - 8}" y="${y + 4}" text-anchor="end">${name}</text>`,
        `<rect x="${LABELS}" y="${y - 8}" width="${width}" height="15" fill="${kind === "ours" ? "#0969da" : "#afb8c1"}"/>`,
        `<text x="${LABELS + width + 6}" y="${y + 4}">${times(value, bare)}</text>`,
      ].join("");
    });
    return [`<text x="12" y="${index * PANEL + ROW + 2}" font-weight="bold">${MEASURES[key].name}</text>`, ...bars];
  };
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${CHARTED.length * PANEL + 4}" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    "<title>Each server's costs, as multiples of those of bare ws</title>",
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...CHARTED.flatMap(panel),
    "</svg>\n",
  ].join("\n");
}
