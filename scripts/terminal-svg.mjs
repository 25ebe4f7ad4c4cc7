// Draws what a terminal shows as SVG.
import xterm from "@xterm/headless";

const [CELL_WIDTH, CELL_HEIGHT, MARGIN] = [9, 19, 14];
const THEMES = { dark: { paper: "#14161b", ink: "#e4e6eb" }, light: { paper: "#ffffff", ink: "#1c1e21" } };

// Blocks and rules are drawn as boxes, [left, top, width, height] in cells, since fonts leave gaps between them.
const ACROSS = [0, 0.47, 1, 0.06];
const DOWN = [0.44, 0, 0.12, 1];
const [LEFT, RIGHT, UP, BELOW] = [
  [0, 0.44, 0.62, 0.12],
  [0.38, 0.44, 0.62, 0.12],
  [0.38, 0, 0.24, 0.5],
  [0.38, 0.5, 0.24, 0.5],
];
const BOXES = {
  "█": [[0, 0, 1, 1]],
  "▀": [[0, 0, 1, 0.5]],
  "▄": [[0, 0.5, 1, 0.5]],
  "─": [ACROSS],
  "│": [DOWN],
  "┼": [ACROSS, DOWN],
  "━": [LEFT, RIGHT],
  "┏": [RIGHT, BELOW],
  "┓": [LEFT, BELOW],
  "┗": [RIGHT, UP],
  "┛": [LEFT, UP],
};

/** A colour of the 256-colour palette's 6×6×6 cube. */
function cubeColour(index) {
  const steps = [36, 6, 1].map((unit) => Math.floor((index - 16) / unit) % 6);
  return `rgb(${steps.map((step) => step && 55 + 40 * step)})`;
}

function drawCell(cell, x, y, { paper, ink }) {
  const box = ([left, top, width, height], paint) =>
    `<rect x="${((x + left) * CELL_WIDTH).toFixed(1)}" y="${((y + top) * CELL_HEIGHT).toFixed(1)}" width="${(width * CELL_WIDTH).toFixed(1)}" height="${(height * CELL_HEIGHT).toFixed(1)}" ${paint}/>`;
  const colour = cell.isFgPalette() ? cubeColour(cell.getFgColor()) : ink;
  const behind = cell.isInverse() ? box([0, 0, 1, 1], `fill="${colour}"`) : "";
  const paint = `fill="${cell.isInverse() ? paper : colour}"${cell.isDim() ? ' opacity=".55"' : ""}`;
  const char = cell
    .getChars()
    .trim()
    .replace(/[<&>]/g, (each) => `&#${each.charCodeAt(0)};`);
  if (BOXES[char]) return behind + BOXES[char].map((each) => box(each, paint)).join("");
  const weight = cell.isBold() ? ' font-weight="bold"' : "";
  return behind + (char && `<text x="${x * CELL_WIDTH}" y="${y * CELL_HEIGHT + 14}" ${paint}${weight}>${char}</text>`);
}

/** `text` is a screen's rows with their colour sequences, as `tmux capture-pane -e` prints them. */
export async function terminalSvg(text, cols, rows, theme = "dark") {
  const terminal = new xterm.Terminal({ cols, rows, convertEol: true, allowProposedApi: true });
  await new Promise((resolve) => terminal.write(text.replace(/\n$/, ""), resolve));
  const drawn = Array.from({ length: rows }, (_, y) =>
    Array.from({ length: cols }, (_, x) =>
      drawCell(terminal.buffer.active.getLine(y).getCell(x), x, y, THEMES[theme]),
    ).join(""),
  );
  const size = `width="${cols * CELL_WIDTH + 2 * MARGIN}" height="${rows * CELL_HEIGHT + 2 * MARGIN}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15">
<title>A game of tic-tac-toe in a terminal</title>
<rect ${size} rx="10" fill="${THEMES[theme].paper}"/>
<g transform="translate(${MARGIN} ${MARGIN})" shape-rendering="crispEdges">
${drawn.filter(Boolean).join("\n")}
</g>
</svg>
`;
}
