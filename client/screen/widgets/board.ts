import { type BoardPicture, type Cell, cellsOf } from "./cells.js";
import { denseBoard } from "./dense-board.js";
import { innerWidth, isNarrow } from "./frame.js";
import { type Glyphs, glyphsFor } from "./glyphs.js";
import { beside, centre, clickable, type Display, gap, padAround, type Row, span } from "./layout.js";
import { ultimateBeside } from "./ultimate/board.js";

interface Scale {
  readonly width: number;
  readonly height: number;
}

/** Cell sizes, from the largest. */
const SCALES: readonly Scale[] = [
  { width: 13, height: 5 },
  { width: 9, height: 3 },
  { width: 5, height: 1 },
  { width: 3, height: 1 },
];

/** A board at the largest scale that fits, beside a panel that is drawn to the width it is given. */
export function boardBeside(
  picture: BoardPicture,
  display: Display,
  height: number,
  panel: (width: number) => Row[],
): Row[] {
  if (picture.variant === "ultimate") return ultimateBeside(picture, display, height, panel);
  const width = innerWidth(display);
  const [panelWidth, between] = isNarrow(display) ? [Math.min(24, Math.floor(width / 2)), 2] : [24, 4];
  const board = boardView(picture, width - panelWidth - between, height, glyphsFor(display));
  return centre(beside(board, panel(panelWidth), between), width);
}

function boardView(picture: BoardPicture, width: number, height: number, glyphs: Glyphs): Row[] {
  const cells = cellsOf(picture, glyphs);
  const cols = cells[0]?.length ?? 0;
  const scale = SCALES.find(
    (each) => cols * (each.width + 1) - 1 <= width && cells.length * (each.height + 1) - 1 <= height,
  );
  if (!scale) return denseBoard(picture, cells, width, height, glyphs);
  const rule = [span(Array(cols).fill(glyphs.across.repeat(scale.width)).join(glyphs.cross), "dim")];
  return cells.flatMap((boardRow, index) => {
    const drawn = boardRow.map((cell) =>
      drawCell(cell, scale, glyphs).map((row) =>
        picture.cursor ? clickable(row, { type: "cell", cell: cell.move }) : row,
      ),
    );
    const rows = Array.from({ length: scale.height }, (_, y) =>
      drawn.flatMap((cell, col) => [...(col > 0 ? [span(glyphs.down, "dim")] : []), ...(cell[y] ?? [])]),
    );
    return index > 0 ? [rule, ...rows] : rows;
  });
}

function drawCell(cell: Cell, { width, height }: Scale, glyphs: Glyphs): Row[] {
  const { styles, mark } = cell;
  if (height === 1) {
    const [left, right] = cell.brackets ?? "  ";
    return [
      [span(padAround(`${left}${mark}${right}`, width), ...styles, ...(cell.hasCursor ? ["inverse" as const] : []))],
    ];
  }

  const art = height >= 5 && cell.symbol ? glyphs[cell.symbol] : height >= 5 ? ["", mark, ""] : [mark];
  const edge = (left: string, right: string, caption: string): Row => {
    if (cell.isWinning) return [span(` *${" ".repeat(width - 4)}* `, ...styles)];
    const corner = (text: string): Row => (cell.hasCursor ? [span(text, "good", "bold")] : [gap(2)]);
    const margin = gap(height >= 5 ? 1 : 0);
    return [
      margin,
      ...corner(left),
      span(padAround(caption, width - 4 - 2 * margin.width), "dim"),
      ...corner(right),
      margin,
    ];
  };
  const [topLeft, topRight, bottomLeft, bottomRight] = glyphs.corners;
  return [
    edge(topLeft, topRight, ""),
    ...art.map((text) => [span(padAround(text, width), ...styles)]),
    edge(bottomLeft, bottomRight, cell.caption),
  ];
}
