import { MEASURES, PACES, times } from "./measures.js";
import { NAMES_WITH_SAVING as NAMES } from "./servers.js";

const TITLES = {
  paced1000: `CPU for a move and the computer's reply, at ${PACES.paced1000}`,
  ...Object.fromEntries(["memory", "spectator", "visit"].map((key) => [key, MEASURES[key].name])),
};
const [WIDTH, LABELS, LONGEST_BAR, ROW] = [640, 140, 420, 20];

/** Each server's costs beside those of bare `ws`, as an SVG bar chart. All bars share one scale. */
export function chart(figures) {
  const keys = Object.keys(TITLES);
  const most = Math.max(
    ...keys.flatMap((key) => Object.values(figures[key]).map((value) => value / figures[key].bare)),
  );
  const title = (key) => (y) => `<text x="12" y="${y + 2}" font-weight="bold">${TITLES[key]}</text>`;
  const bar = (values, kind) => (y) => {
    const width = Math.round((LONGEST_BAR * values[kind]) / values.bare / most);
    return [
      `<text x="${LABELS - 8}" y="${y + 4}" text-anchor="end">${NAMES[kind]}</text>`,
      `<rect x="${LABELS}" y="${y - 8}" width="${width}" height="15" fill="${kind === "ours" ? "#0969da" : "#afb8c1"}"/>`,
      `<text x="${LABELS + width + 6}" y="${y + 4}">${times(values[kind], values.bare)}</text>`,
    ].join("");
  };
  const gap = () => "";
  const rows = keys.flatMap((key) => [
    title(key),
    ...Object.keys(figures[key]).map((kind) => bar(figures[key], kind)),
    gap,
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${rows.length * ROW + 4}" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    "<title>Each server's costs, as multiples of those of bare ws</title>",
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...rows.map((draw, i) => draw((i + 1) * ROW)).filter(Boolean),
    "</svg>\n",
  ].join("\n");
}
