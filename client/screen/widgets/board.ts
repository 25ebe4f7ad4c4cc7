import { type Move, type PlayerSymbol, type Rules, variantOf } from "@tictactoe/shared/rules";
import {
  type BoardPicture,
  bracketBetween,
  type Cell,
  cellsOf,
  type DrawnBoard,
  markStyles,
  partOf,
  smallCell,
  tintBetween,
} from "./cells.js";
import { type Content, innerWidth, isNarrow } from "./frame.js";
import { type Glyphs, glyphsFor, type Symbols } from "./glyphs.js";
import { labelled, ruled, struck } from "./grid.js";
import {
  beside,
  centre,
  type Display,
  fit,
  gap,
  padAround,
  type Row,
  type Span,
  type Style,
  scrollTo,
  span,
  type Tint,
  widestOf,
} from "./layout.js";
import { scrolledWithArrows } from "./list.js";
import { ultimateBoard } from "./ultimate.js";

const PANEL_WIDTH = { least: 14, most: 24 };

/** Draws what stands beside a board, to the width that it is given. */
type Panel = (width: number, board: DrawnBoard) => Row[];

/** A board at the largest scale that fits, beside a panel that has the width that is left. */
export function boardBeside(picture: BoardPicture, display: Display, height: number, panel: Panel): Row[] {
  const width = innerWidth(display);
  const [kept, between] = isNarrow(display) ? [PANEL_WIDTH.least, 2] : [PANEL_WIDTH.most, 4];
  const board = drawBoard(picture, width - kept - between, height, glyphsFor(display));
  const spare = width - widestOf(board.rows);
  const apart = Math.max(0, Math.min(between, spare - kept));
  const panelWidth = Math.min(PANEL_WIDTH.most, spare - apart);
  // The panel is padded to its width, so that the board stays put whatever the panel holds.
  const beyond = panel(panelWidth, board).map((row) => fit(row, panelWidth));
  return centre(beside(board.rows, beyond, apart), width);
}

/** A board in the largest form that fits. If none does it scrolls, and arrows show where it goes on. */
function drawBoard(picture: BoardPicture, width: number, height: number, glyphs: Glyphs): DrawnBoard {
  if (picture.game.boards) return { rows: ultimateBoard(picture, width, height, glyphs) };
  const rows = ruledBoard(picture, width, height, glyphs);
  return rows ? { rows } : denseBoard(picture, width, height, glyphs);
}

interface Scale {
  readonly width: number;
  readonly height: number;
  readonly symbols?: (glyphs: Glyphs) => Symbols;
}

/** Cell sizes, from the largest. */
const SCALES: readonly Scale[] = [
  { width: 21, height: 9, symbols: (glyphs) => glyphs.huge },
  { width: 17, height: 7, symbols: (glyphs) => glyphs.large },
  { width: 13, height: 5, symbols: (glyphs) => glyphs },
  { width: 9, height: 3, symbols: (glyphs) => glyphs.small },
  { width: 7, height: 3, symbols: (glyphs) => glyphs.small },
  { width: 5, height: 1 },
  { width: 3, height: 1 },
];
/** A board with a longer side is played with stones. */
const LONGEST_SIDE = 6;
/** The columns that the row numbers take. */
const MARGIN = 2;

/** The board at the largest scale that fits; `undefined` if none does, or if it has too many cells for rules. */
export function ruledBoard(picture: BoardPicture, width: number, height: number, glyphs: Glyphs): Row[] | undefined {
  const cells = cellsOf(picture, glyphs);
  const [first = []] = cells;
  const scale = SCALES.find(
    (each) => MARGIN + first.length * (each.width + 1) - 1 <= width && cells.length * (each.height + 1) <= height,
  );
  if (!scale || Math.max(cells.length, first.length) > LONGEST_SIDE) return undefined;
  const drawn = cells.map((row) => row.map((cell) => drawCell(cell, scale, glyphs).map((part) => partOf(cell, part))));
  return labelled(struck(ruled(drawn, glyphs), picture.game.line ?? [], 0.35, glyphs), picture, MARGIN);
}

function drawCell(cell: Cell, { width, height, symbols }: Scale, glyphs: Glyphs): Row[] {
  if (!symbols) return [[smallCell(cell, width)]];
  const { symbol, styles, caption } = cell;
  const shapes = symbols(glyphs);
  const artWidth = shapes.X[0]?.length ?? 0;
  const middle = height >> 1;
  const art = symbol ? shapes[symbol] : [cell.mark === glyphs.free ? "" : cell.mark];
  const isUnderlined = cell.isLast && !cell.isWinning && glyphs.hasTints;
  const side = (width - artWidth) / 2;

  const inner = (y: number): Span => {
    const isBottom = y === height - 1;
    const text = art[y - middle + (art.length >> 1)];
    const underline: Style[] = isUnderlined && isBottom ? ["underline"] : [];
    if (text !== undefined) return span(padAround(text, artWidth), ...styles, ...underline);
    if (isUnderlined && isBottom) return span(padAround(glyphs.heavyBox.across.repeat(3), artWidth), ...styles);
    return span(padAround(y === middle + 1 && caption.length <= artWidth ? caption : "", artWidth), ...styles);
  };
  const margins = (y: number): [Span, Span] => {
    const around = (left: string, right: string, ...marginStyles: Style[]): [Span, Span] => {
      const edge = side > 2 ? " " : "";
      return [span((edge + left).padEnd(side), ...marginStyles), span((right + edge).padStart(side), ...marginStyles)];
    };
    const isEdge = y === 0 || y === height - 1;
    if (isEdge && cell.brackets === "**") return around("*", "*", ...styles);
    if (isEdge && cell.hasCursor) {
      const [left = "", right = ""] = glyphs.corners.slice(y === 0 ? 0 : 2);
      return side > 2 ? around(left, right, "good", "bold") : around(left.charAt(0), right.charAt(1), "good", "bold");
    }
    const showsLast = y === middle && cell.isLast && !cell.isWinning && !glyphs.hasTints;
    return showsLast ? around("(", ")", "bold") : around("", "");
  };
  return Array.from({ length: height }, (_, y) => {
    const [left, right] = margins(y);
    return [left, inner(y), right];
  });
}

/** Keeps rows for the coach's sentences, so that the board stays still. A tall board keeps fewer, to show whole. */
export function coachLayout(rules: Rules, display: Display): Pick<Content, "isTall" | "footer"> {
  const { hasSmallBoards } = variantOf(rules);
  const isTall = rules.rows > 18 || hasSmallBoards;
  const isTight = display.height < (hasSmallBoards ? 22 : isTall ? 25 : 0);
  const wanted = isNarrow(display) ? 5 : 3;
  return { isTall, footer: { messageRows: isTight ? 2 : wanted, keyRows: isNarrow(display) ? 2 : 1 } };
}

/** A symbol, with the stone that stands for it if the board has stones. */
export function symbolOn({ stones }: DrawnBoard, symbol: PlayerSymbol): Span {
  return span(stones ? `${symbol} ${stones[symbol][0]}` : symbol, symbol, "bold");
}

// A board of many cells: stones on a tinted board or, on a display without tints, letters and brackets.

/** The size of a cell, without the column between two cells, and what is drawn in it. */
interface StoneScale extends Symbols {
  readonly width: number;
  readonly height: number;
  readonly dot: string;
  /** The stones' shapes as one character each. */
  readonly key: Symbols;
}

const SMALL_KEY: Symbols = { X: ["◆"], O: ["●"] };
const SMALL_STONES: StoneScale = { width: 1, height: 1, dot: "·", key: SMALL_KEY, ...SMALL_KEY };
/** A diamond three blocks across would be a plus sign, so X is a square. The last half row is empty, to part the stones. */
const LARGE_STONES: StoneScale = {
  width: 3,
  height: 2,
  dot: ".",
  key: { X: ["■"], O: ["●"] },
  X: ["███", "▀▀▀"],
  O: ["▟█▙", "▝▀▘"],
};
/** The columns that the row numbers, the board's last edge and the scroll marks take. */
const MARGINS = 5;

/** The board with the largest stones that fit. If none do it scrolls. */
export function denseBoard(picture: BoardPicture, width: number, height: number, glyphs: Glyphs): DrawnBoard {
  const cells = cellsOf(picture, glyphs);
  const [rows, cols] = [cells.length, cells[0]?.length ?? 0];
  const isLarge = cols * (LARGE_STONES.width + 1) + MARGINS <= width && rows * LARGE_STONES.height < height;
  const scale = isLarge ? LARGE_STONES : SMALL_STONES;
  const focus = focusOf(picture, rows, cols);
  const wide = Math.min(cols, Math.floor((width - MARGINS) / 2));
  const left = scrollTo(focus.col, cols, wide);
  const arrow = (glyph: string, goesOn: boolean): Span => span(goesOn ? glyph : " ", "warn", "bold");
  const grid = cells.flatMap((row) =>
    Array.from({ length: scale.height }, (_, y) => denseRow(row.slice(left, left + wide), glyphs, scale, y)),
  );
  const [letters, ...body] = labelled(grid, picture, 3);
  const heading = [gap(2), arrow(glyphs.less, left > 0), ...letters.slice(1), arrow(glyphs.more, left + wide < cols)];
  const shown = scrolledWithArrows(body, focus.row, height - 1, glyphs);
  return { rows: [heading, ...shown], stones: glyphs.hasTints ? scale.key : undefined };
}

/** One row of the screen across some cells, with a column before, between and after them. */
export function denseRow(cells: Cell[], glyphs: Glyphs, scale = SMALL_STONES, y = 0): Row {
  const between = (before?: Cell, after?: Cell): Span => {
    if (!glyphs.hasTints) return y === 0 ? bracketBetween(before, after) : gap(1);
    return tintBetween(before ? tintOf(before) : "board", after ? tintOf(after) : "board");
  };
  const draw = (cell: Cell): Span => {
    if (glyphs.hasTints) return stone(cell, tintOf(cell), scale, y);
    return y === 0 ? span(padAround(cell.mark, scale.width), ...markStyles(cell)) : gap(scale.width);
  };
  const drawn = cells.flatMap((cell, col) => partOf(cell, [between(cells[col - 1], cell), draw(cell)]));
  return [...drawn, between(cells.at(-1))];
}

/** The cell that a board which scrolls keeps in sight. */
function focusOf({ game, cursor, better }: BoardPicture, rows: number, cols: number): Move {
  const [row = rows >> 1, col = cols >> 1] = game.line?.[game.line.length >> 1] ?? game.moves.at(-1) ?? [];
  return cursor ?? better ?? { row, col };
}

function tintOf({ move, tint, cursor }: Cell): Tint {
  return tint ?? (move.row === cursor?.row || move.col === cursor?.col ? "crosshair" : "board");
}

function stone(cell: Cell, tint: Tint, scale: StoneScale, y: number): Span {
  const { symbol, mark, caption, isWinning, isDimmed, hasCursor } = cell;
  if (symbol)
    return span(scale[symbol][y] ?? "", `in-${isWinning ? "white" : isDimmed ? "faint" : symbol}`, `on-${tint}`);
  const text = y === 0 ? (caption ? mark : scale.dot) : "";
  return span(padAround(text, scale.width), caption || hasCursor ? "in-black" : "in-faint", `on-${tint}`);
}
