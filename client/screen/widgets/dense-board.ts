// A board of many cells: stones on a tinted board or, on a display without tints, letters and brackets.
import { columnLabel, type Move } from "@tictactoe/shared/rules";
import { type BoardPicture, bracketBetween, type Cell, label, markStyles, playable, tintBetween } from "./cells.js";
import type { Glyphs, Symbols } from "./glyphs.js";
import { gap, padAround, type Row, type Span, scrollTo, span, type Tint } from "./layout.js";

/** The size of a cell, without the column between two cells, and what is drawn in it. */
interface Scale extends Symbols {
  readonly width: number;
  readonly height: number;
  /** The row of a cell that is level with a stone's middle. */
  readonly middle: number;
  readonly dot: string;
  /** The stones' shapes as one character each. */
  readonly key: Symbols;
}

const DIAMOND_KEY: Symbols = { X: ["◆"], O: ["●"] };
const SMALLEST: Scale = { width: 1, height: 1, middle: 0, dot: "·", key: DIAMOND_KEY, ...DIAMOND_KEY };
/** From the largest. The large stones leave their last half row empty, so that they do not touch. */
const SCALES: readonly Scale[] = [
  {
    width: 5,
    height: 3,
    middle: 1,
    dot: "·",
    key: DIAMOND_KEY,
    X: [" ▄█▄ ", "▀███▀", "  ▀  "],
    O: ["▄███▄", "█████", " ▀▀▀ "],
  },
  // A diamond three blocks across would be a plus sign, so X is a square.
  { width: 3, height: 2, middle: 0, dot: ".", key: { X: ["■"], O: ["●"] }, X: ["███", "▀▀▀"], O: ["▟█▙", "▝▀▘"] },
];
/** The columns that the row numbers, the board's last edge and the scroll marks take. */
const MARGINS = 5;

/** A drawn board, and its stones as one character each, for a key. */
export interface DenseBoard {
  readonly rows: Row[];
  readonly stones?: Symbols;
}

/** The board at the largest scale that fits. If none does it scrolls, and arrows show where it goes on. */
export function denseBoard(
  picture: BoardPicture,
  cells: Cell[][],
  width: number,
  height: number,
  glyphs: Glyphs,
): DenseBoard {
  const { cursor } = picture;
  const [rows, cols] = [cells.length, cells[0]?.length ?? 0];
  const scale =
    SCALES.find((each) => cols * (each.width + 1) + MARGINS <= width && rows * each.height + 1 <= height) ?? SMALLEST;
  const focus = focusOf(picture, rows, cols);
  const [tall, wide] = [Math.min(rows, height - 1), Math.min(cols, Math.floor((width - MARGINS) / 2))];
  const [top, left] = [scrollTo(focus.row, rows, tall), scrollTo(focus.col, cols, wide)];
  const arrow = (glyph: string, goesOn: boolean): Span => span(goesOn ? glyph : " ", "warn", "bold");

  const letters = Array.from({ length: wide }, (_, i) =>
    label(` ${padAround(columnLabel(left + i), scale.width)}`, left + i === cursor?.col),
  );
  const body = cells.slice(top, top + tall).flatMap((boardRow, i) => {
    const more = i === 0 ? arrow(glyphs.above, top > 0) : arrow(glyphs.below, i === tall - 1 && top + tall < rows);
    return Array.from({ length: scale.height }, (_, y): Row => {
      const number = label(y === scale.middle ? `${top + i + 1} `.padStart(3) : "   ", top + i === cursor?.row);
      return [number, ...denseRow(picture, boardRow.slice(left, left + wide), glyphs, scale, y), more];
    });
  });
  const heading = [gap(2), arrow(glyphs.less, left > 0), ...letters, gap(1), arrow(glyphs.more, left + wide < cols)];
  return { rows: [heading, ...body], stones: glyphs.hasTints ? scale.key : undefined };
}

/** One row of the screen across some cells, with a column before, between and after them. */
export function denseRow(picture: BoardPicture, cells: Cell[], glyphs: Glyphs, scale = SMALLEST, y = 0): Row {
  const between = (before?: Cell, after?: Cell): Span => {
    if (!glyphs.hasTints) return y === scale.middle ? bracketBetween(before, after) : gap(1);
    const [left, right] = [before, after].map((cell) => cell && tintOf(cell, picture));
    return tintBetween(left ?? "board", right ?? "board");
  };
  const draw = (cell: Cell): Span => {
    if (glyphs.hasTints) return stone(cell, tintOf(cell, picture), scale, y);
    return y === scale.middle ? span(padAround(cell.mark, scale.width), ...markStyles(cell)) : gap(scale.width);
  };
  const drawn = cells.flatMap((cell, col) => playable([between(cells[col - 1], cell), draw(cell)], cell, picture));
  return [...drawn, between(cells.at(-1))];
}

/** The cell that a board which scrolls keeps in sight. */
function focusOf({ game, cursor, better }: BoardPicture, rows: number, cols: number): Move {
  const [row = rows >> 1, col = cols >> 1] = game.line?.[game.line.length >> 1] ?? game.moves.at(-1) ?? [];
  return cursor ?? better ?? { row, col };
}

function tintOf({ move, tint }: Cell, { cursor }: BoardPicture): Tint {
  return tint ?? (move.row === cursor?.row || move.col === cursor?.col ? "crosshair" : "board");
}

function stone(
  { symbol, mark, caption, isWinning, isDimmed, hasCursor }: Cell,
  tint: Tint,
  scale: Scale,
  y: number,
): Span {
  if (symbol)
    return span(scale[symbol][y] ?? "", `in-${isWinning ? "white" : isDimmed ? "faint" : symbol}`, `on-${tint}`);
  const text = y === scale.middle ? (caption ? mark : scale.dot) : "";
  return span(padAround(text, scale.width), caption || hasCursor ? "in-black" : "in-faint", `on-${tint}`);
}
