// A board of Ultimate: nine framed boards or, in a small space, one grid.
import { cellIn, columnLabel, formatMove, type Move, THREE } from "@tictactoe/shared/rules";
import { lastMoveOf, type SmallBoardLook, smallBoardLooks, winningBoards } from "../../view-models/game.js";
import {
  type BoardPicture,
  bracketBetween,
  type Cell,
  cellsOf,
  label,
  markStyles,
  type Point,
  playable,
  smallCell,
  strike,
  tintBetween,
} from "./cells.js";
import type { Glyphs, Symbols } from "./glyphs.js";
import { gap, padAround, type Row, type Span, type Style, span } from "./layout.js";
import { scrolledWithArrows } from "./list.js";

/** From the largest. */
const SCALES: readonly Scale[] = [
  { cellWidth: 5, rule: 1 },
  { cellWidth: 3, rule: 1 },
  { cellWidth: 3, rule: 0 },
];

/** The board at the largest scale that fits. */
export function ultimateBoard(picture: BoardPicture, width: number, height: number, glyphs: Glyphs): Row[] {
  const boards = smallBoardsOf(picture, glyphs);
  const scale = SCALES.find((each) => framedSize(each).width <= width && framedSize(each).height <= height);
  return scale ? framedBoard(picture, boards, scale, glyphs) : compactBoard(picture, boards, height, glyphs);
}

/** One of the nine boards of a picture of Ultimate. */
export interface SmallBoard extends SmallBoardLook {
  /** As `cells[row][col]`. */
  readonly cells: Cell[][];
}

/** A picture's small boards, as `boards[row][col]`. */
export function smallBoardsOf(picture: BoardPicture, glyphs: Glyphs): SmallBoard[][] {
  const { game, aim, isViewersTurn } = picture;
  // Here `line` stands for whole boards, so it is not left to `cellsOf`.
  const cells = cellsOf({ ...picture, game: { ...game, line: undefined } }, glyphs);
  const withCells = (board: SmallBoardLook): SmallBoard => {
    const shown = (cell: Cell): Cell => {
      if (board.isWinning || board.isDimmed) return { ...cell, tint: undefined, styles: ["dim"] };
      if (!board.isPlayable || cell.mark !== glyphs.free) return cell;
      return { ...cell, mark: game.target ? glyphs.playable : cell.mark, styles: isViewersTurn ? ["good"] : [] };
    };
    const { row, col } = cellIn(board.place, { row: 0, col: 0 });
    return { ...board, cells: cells.slice(row, row + 3).map((each) => each.slice(col, col + 3).map(shown)) };
  };
  return smallBoardLooks(game, aim).map((band) => band.map(withCells));
}

/** What covers a closed board, at the size of some symbols, and its style. An open board has no rows. */
function coverOf(
  { result, isDimmed }: SmallBoard,
  symbols: Symbols,
  shade: string,
): { rows: readonly string[]; style: Style } {
  if (result === "X" || result === "O") return { rows: symbols[result], style: isDimmed ? "dim" : result };
  const drawn = symbols.X.map((text, y) => (y === symbols.X.length >> 1 ? "drawn" : shade.repeat(text.length)));
  return { rows: result ? drawn : [], style: "dim" };
}

/** How large the cells are drawn. */
interface Scale {
  readonly cellWidth: number;
  /** 1 if there are rules between the cells, and otherwise 0. */
  readonly rule: 0 | 1;
}

/** The columns that the row numbers take. */
const MARGIN = 2;

/** The columns and rows that the whole board takes at a scale. */
function framedSize(scale: Scale): { width: number; height: number } {
  const { width, height } = insideOf(scale);
  return { width: MARGIN + 3 * (width + 2) + 2, height: 1 + 3 * (height + 2) };
}

/** The nine framed boards, under the column letters and beside the row numbers. */
function framedBoard(picture: BoardPicture, boards: SmallBoard[][], scale: Scale, glyphs: Glyphs): Row[] {
  const { cursor } = picture;
  const letters = THREE.flatMap((board) => [
    gap(board === 0 ? MARGIN + 1 : 3 - scale.rule),
    ...THREE.map((x) => board * 3 + x).map((col) =>
      label(padAround(columnLabel(col), scale.cellWidth) + " ".repeat(scale.rule), col === cursor?.col),
    ),
  ]);
  const body = boards.flatMap((band, bandIndex) => {
    const drawn = band.map((board) => framed(board, picture, scale, glyphs));
    return Array.from({ length: insideOf(scale).height + 2 }, (_, y): Row => {
      const place = (y - 1) / (1 + scale.rule);
      const row = bandIndex * 3 + place;
      const number = THREE.includes(place) ? label(String(row + 1), row === cursor?.row) : gap(1);
      return [number, ...drawn.flatMap((rows) => [gap(1), ...(rows[y] ?? [])])];
    });
  });
  const [first, , last] = winningBoards(picture.game);
  if (!first || !last || !glyphs.hasTints) return [letters, ...body];
  return [letters, ...strike(body, strikeEnd(first, last, scale), strikeEnd(last, first, scale))];
}

/** Where the line through three boards ends: past the middle of one, on the side away from the other. */
function strikeEnd(board: Move, other: Move, scale: Scale): Point {
  const { width, height } = insideOf(scale);
  const along = (own: number, others: number): number => own + 0.3 * Math.sign(own - others);
  return {
    x: MARGIN + 1 + (width >> 1) + along(board.col, other.col) * (width + 3),
    y: 1.25 + (height >> 1) + along(board.row, other.row) * (height + 2),
  };
}

function insideOf({ cellWidth, rule }: Scale): { width: number; height: number } {
  return { width: 3 * cellWidth + 2 * rule, height: 3 + 2 * rule };
}

function framed(board: SmallBoard, picture: BoardPicture, scale: Scale, glyphs: Glyphs): Row[] {
  const { result, next, isWinning, isPlayable } = board;
  const box = isWinning || isPlayable ? glyphs.heavyBox : glyphs.lightBox;
  const styles = frameStyles(board, picture);
  const edge = ([left = "", right = ""]: string, caption: string, ...captionStyles: Style[]): Row => {
    const rest = insideOf(scale).width - caption.length;
    return [
      span(left + box.across.repeat(rest >> 1), ...styles),
      span(caption, ...captionStyles),
      span(box.across.repeat(rest - (rest >> 1)) + right, ...styles),
    ];
  };
  // A closed board's cover hides the move that closed it, so the frame names that move.
  const isStruck = isWinning && glyphs.hasTints;
  const last = result && !isStruck ? board.cells.flat().find((cell) => cell.isLast) : undefined;
  const [open, close] = last?.brackets ?? "  ";
  const lastStyles: Style[] = last?.tint ? ["in-black", "on-last"] : [];
  const side = span(box.down, ...styles);
  return [
    next
      ? edge(box.top, ` ${next} next `, next, "bold", "inverse")
      : edge(box.top, isWinning && !glyphs.hasTints ? " * * * " : "", ...styles),
    ...inside(board, picture, scale, glyphs).map((row) => [side, ...row, side]),
    edge(box.bottom, last ? `${open}${formatMove(last.move)}${close}` : "", ...lastStyles),
  ];
}

function frameStyles({ result, next, isWinning, isPlayable }: SmallBoard, { isViewersTurn }: BoardPicture): Style[] {
  if (isPlayable) return isViewersTurn ? ["good", "bold"] : [];
  if (isWinning && result !== "drawn" && result) return [result, "bold"];
  return [next ?? "dim"];
}

function inside(board: SmallBoard, picture: BoardPicture, scale: Scale, glyphs: Glyphs): Row[] {
  const { cellWidth, rule } = scale;
  const { width } = insideOf(scale);
  const cover = coverOf(board, rule ? glyphs.large : glyphs, glyphs.shade);
  const rules = THREE.map(() => glyphs.across.repeat(cellWidth)).join(glyphs.cross);
  /** The part of a row that the cover hides, if there is a cover. */
  const covered = (y: number, x: number, length: number): Row | undefined => {
    const text = cover.rows[y];
    return text === undefined ? undefined : [span(padAround(text, width).slice(x, x + length), cover.style)];
  };
  return board.cells.flatMap((cells, row) => {
    const y = row * (1 + rule);
    const drawn = cells.flatMap((cell, col) => {
      const x = col * (cellWidth + rule);
      const spans = (cell.hasCursor ? undefined : covered(y, x, cellWidth)) ?? [smallCell(cell, cellWidth)];
      const before = rule && col > 0 ? (covered(y, x - 1, 1) ?? [span(glyphs.down, "dim")]) : [];
      return [...before, ...playable(spans, cell, picture)];
    });
    return rule && row > 0 ? [covered(y - 1, 0, width) ?? [span(rules, "dim")], drawn] : [drawn];
  });
}

const BOARD_WIDTH = 7;
/** Nine rows of cells and two rules. The column letters take one more row, or else are written on the rules. */
export const GRID_HEIGHT = 11;

/** The whole board. If it does not fit it scrolls, and arrows show where it goes on. */
export function compactBoard(picture: BoardPicture, boards: SmallBoard[][], height: number, glyphs: Glyphs): Row[] {
  const { cursor, game } = picture;
  const hasHeading = height > GRID_HEIGHT;
  const ruler = (fill: string, joint: string, hasLetters: boolean): Row =>
    THREE.flatMap((board) => [
      span(board === 0 ? ` ${fill}` : joint + fill, "dim"),
      ...THREE.map((x) => board * 3 + x).flatMap((col) => [
        label(hasLetters ? columnLabel(col) : fill, hasLetters && col === cursor?.col),
        span(fill, "dim"),
      ]),
    ]);
  const grid = boards.flatMap((band, bandIndex) => [
    ...(bandIndex > 0 ? [ruler(glyphs.across, glyphs.cross, !hasHeading)] : []),
    ...THREE.map((y): Row => {
      const row = bandIndex * 3 + y;
      const drawn = band.flatMap((board) => [span(glyphs.down, "dim"), ...boardRow(board, y, picture, glyphs)]);
      return [label(String(row + 1), row === cursor?.row), ...drawn.slice(1)];
    }),
  ]);

  const focus = (cursor ?? picture.better ?? lastMoveOf(game))?.row ?? 4;
  const shown = scrolledWithArrows(grid, focus + Math.floor(focus / 3), height, glyphs);
  return hasHeading ? [ruler(" ", " ", true), ...shown] : shown;
}

/**
 * One row of a small board.
 * Arrows at its edges point at a board that the opponent would be sent to, and without tints stars mark a win.
 */
function boardRow(board: SmallBoard, y: number, picture: BoardPicture, glyphs: Glyphs): Row {
  const cells = board.cells[y] ?? [];
  const cover = coverOf(board, glyphs.narrow, glyphs.shade);
  const coverText = padAround(cover.rows[y] ?? "", BOARD_WIDTH);
  const between = (col: number): Span => {
    const [before, after] = [cells[col - 1], cells[col]];
    if (before?.brackets || after?.brackets) return bracketBetween(before, after);
    if (before?.tint || after?.tint) return tintBetween(before?.tint, after?.tint);
    const isEdge = !before || !after;
    if (isEdge && board.next) return span(before ? glyphs.less : glyphs.more, board.next, "bold");
    return span(isEdge && board.isWinning && !glyphs.hasTints ? "*" : coverText.charAt(2 * col), cover.style);
  };
  const mark = (cell: Cell, col: number): Span =>
    board.result && !cell.brackets && !cell.tint
      ? span(coverText.charAt(2 * col + 1), cover.style)
      : span(cell.mark, ...markStyles(cell));
  const drawn = cells.flatMap((cell, col) => playable([between(col), mark(cell, col)], cell, picture));
  return [...drawn, between(3)];
}
