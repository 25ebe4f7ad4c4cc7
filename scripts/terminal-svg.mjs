// Draws what a terminal shows as SVG.
import xterm from "@xterm/headless";

const [CELL_WIDTH, CELL_HEIGHT, MARGIN] = [9, 19, 14];
const THEMES = { dark: { paper: "#14161b", ink: "#e4e6eb" }, light: { paper: "#ffffff", ink: "#1c1e21" } };
/** The 16 colours, as GNOME Terminal has them. */
const BASIC =
  "2e3436 cc0000 4e9a06 c4a000 3465a4 75507b 06989a d3d7cf 555753 ef2929 8ae234 fce94f 729fcf ad7fa8 34e2e2 eeeeec";

// Blocks and rules are drawn as boxes, [left, top, width, height] in cells, since fonts leave gaps between them.
const RULES = [
  { chars: "─│┌┐└┘├┤┬┴┼╴╵╶╷╭╮╰╯", thickness: 1 },
  { chars: "━┃┏┓┗┛┣┫┳┻╋╸╹╺╻", thickness: 2.4 },
];
/** Which of left, right, up and down each of those characters reaches. */
const ARMS = "lr ud rd ld ru lu rud lud lrd lru lrud l u r d rd ld ru lu".split(" ");
/** Indexed by four bits: top left, top right, bottom left, bottom right. */
const QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const SHADES = { "░": 0.25, "▒": 0.5, "▓": 0.75 };
const DIAGONALS = {
  "╲": [[0, 1]],
  "╱": [[1, 0]],
  "╳": [
    [0, 1],
    [1, 0],
  ],
};

function boxesOf(char) {
  const rule = RULES.find(({ chars }) => chars.includes(char));
  if (rule) {
    const [x, y] = [rule.thickness / CELL_WIDTH / 2, rule.thickness / CELL_HEIGHT / 2];
    const arms = {
      lr: [0, 0.5 - y, 1, 2 * y],
      ud: [0.5 - x, 0, 2 * x, 1],
      l: [0, 0.5 - y, 0.5 + x, 2 * y],
      r: [0.5 - x, 0.5 - y, 0.5 + x, 2 * y],
      u: [0.5 - x, 0, 2 * x, 0.5 + y],
      d: [0.5 - x, 0.5 - y, 2 * x, 0.5 + y],
    };
    return ARMS[rule.chars.indexOf(char)].match(/lr|ud|./g).map((arm) => arms[arm]);
  }
  const [low, left] = ["▁▂▃▄▅▆▇█", "▏▎▍▌▋▊▉"].map((eighths) => (eighths.indexOf(char) + 1) / 8);
  if (low) return [[0, 1 - low, 1, low]];
  if (left) return [[0, 0, left, 1]];
  const bits = QUADRANTS.indexOf(char);
  if (bits < 0) return undefined;
  return [0, 1, 2, 3].filter((bit) => bits & (1 << bit)).map((bit) => [(bit % 2) / 2, (bit >> 1) / 2, 0.5, 0.5]);
}

/** A colour of the 256-colour palette: 16 basic ones, a 6×6×6 cube, and 24 greys. */
function paletteColour(index) {
  if (index < 16) return `#${BASIC.split(" ")[index]}`;
  if (index >= 232) return `rgb(${Array(3).fill(8 + 10 * (index - 232))})`;
  const steps = [36, 6, 1].map((unit) => Math.floor((index - 16) / unit) % 6);
  return `rgb(${steps.map((step) => step && 55 + 40 * step)})`;
}

function colourOf(isPalette, isRgb, value, otherwise) {
  if (isRgb) return `#${value.toString(16).padStart(6, "0")}`;
  return isPalette ? paletteColour(value) : otherwise;
}

/** A cell's background, and what is drawn on it. */
function drawCell(cell, x, y, { paper, ink }) {
  const [px, py] = [(part) => +((x + part) * CELL_WIDTH).toFixed(1), (part) => +((y + part) * CELL_HEIGHT).toFixed(1)];
  const box = ([left, top, width, height], paint) =>
    `<rect x="${px(left)}" y="${py(top)}" width="${+(width * CELL_WIDTH).toFixed(1)}" height="${+(height * CELL_HEIGHT).toFixed(1)}" ${paint}/>`;
  const colours = [
    colourOf(cell.isFgPalette(), cell.isFgRGB(), cell.getFgColor(), ink),
    colourOf(cell.isBgPalette(), cell.isBgRGB(), cell.getBgColor(), paper),
  ];
  const [front, back] = cell.isInverse() ? colours.reverse() : colours;
  const faint = cell.isDim() ? ' opacity=".55"' : "";
  const paint = `fill="${front}"${faint}`;
  const drawChar = (char) => {
    if (SHADES[char]) return box([0, 0, 1, 1], `${paint} fill-opacity="${SHADES[char]}"`);
    const stroke = ([from, to]) =>
      `<path d="M${px(from)} ${py(0)}L${px(to)} ${py(1)}" stroke="${front}" stroke-width="1.5" shape-rendering="auto"${faint}/>`;
    const drawn = DIAGONALS[char]?.map(stroke) ?? boxesOf(char)?.map((each) => box(each, paint));
    if (drawn) return drawn.join("");
    const text = char.replace(/[<&>]/g, (each) => `&#${each.charCodeAt(0)};`);
    return `<text x="${px(0)}" y="${py(0) + 14}" ${paint}${cell.isBold() ? ' font-weight="bold"' : ""}>${text}</text>`;
  };
  const char = cell.getChars().trim();
  const lines = [cell.isUnderline() && 0.88, cell.isStrikethrough() && 0.5].filter(Boolean);
  return {
    behind: back === paper ? "" : box([0, 0, cell.getWidth(), 1], `fill="${back}"`),
    drawn: (char && drawChar(char)) + lines.map((top) => box([0, top, 1, 0.06], paint)).join(""),
  };
}

/** `text` is a screen's rows with their colour sequences, as `tmux capture-pane -e` prints them. */
export async function terminalSvg(text, cols, rows, theme = "dark") {
  const terminal = new xterm.Terminal({ cols, rows, convertEol: true, allowProposedApi: true });
  await new Promise((resolve) => terminal.write(text.replace(/\n$/, ""), resolve));
  const drawn = Array.from({ length: rows }, (_, y) => {
    const line = terminal.buffer.active.getLine(y);
    const cells = Array.from({ length: cols }, (_, x) => drawCell(line.getCell(x), x, y, THEMES[theme]));
    return [...cells.map((cell) => cell.behind), ...cells.map((cell) => cell.drawn)].join("");
  });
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
