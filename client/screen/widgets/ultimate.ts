// A board of Ultimate: nine framed boards or, in a small space, one grid.
import { cellIn, formatMove, THREE } from "@tictactoe/shared/rules";
import { lastMoveOf, type SmallBoardLook, smallBoardLooks } from "../../view-models/game.js";
import {
  type BoardPicture,
  bracketBetween,
  type Cell,
  cellsOf,
  markStyles,
  partOf,
  smallCell,
  tintBetween,
} from "./cells.js";
import type { Glyphs, Symbols } from "./glyphs.js";
import { labelled, overlaid, ruled, struck, tiled } from "./grid.js";
import { gap, padAround, type Row, type Span, type Style, span, widestOf } from "./layout.js";
import { scrolledWithArrows } from "./list.js";

/** How large the cells of a framed board are drawn, and the columns and rows that the whole board then takes. */
const SCALES = [
  { cellWidth: 5, hasRules: true, width: 61, height: 22 },
  { cellWidth: 3, hasRules: true, width: 43, height: 22 },
  { cellWidth: 3, hasRules: false, width: 37, height: 16 },
];

/** The board at the largest scale that fits. */
export function ultimateBoard(picture: BoardPicture, width: number, height: number, glyphs: Glyphs): Row[] {
  const boards = smallBoardsOf(picture, glyphs);
  const scale = SCALES.find((each) => each.width <= width && each.height <= height);
  if (!scale) return compactBoard(picture, boards, height, glyphs);
  const draw = (board: SmallBoard): Row[] => framed(inside(board, scale, glyphs), board, picture, glyphs);
  const drawn = boards.map((band) => band.map(draw));
  return labelled(struck(tiled(drawn, gap(1)), picture.game.line ?? [], 0.3, glyphs), picture, 2);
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

function framed(rows: Row[], board: SmallBoard, picture: BoardPicture, glyphs: Glyphs): Row[] {
  const { result, next, isWinning, isPlayable } = board;
  const box = isWinning || isPlayable ? glyphs.heavyBox : glyphs.lightBox;
  const styles = frameStyles(board, picture);
  const edge = ([left = "", right = ""]: string, caption: string, ...captionStyles: Style[]): Row => {
    const rest = widestOf(rows) - caption.length;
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
    ...rows.map((row) => [side, ...row, side]),
    edge(box.bottom, last ? `${open}${formatMove(last.move)}${close}` : "", ...lastStyles),
  ];
}

function frameStyles({ result, next, isWinning, isPlayable }: SmallBoard, { isViewersTurn }: BoardPicture): Style[] {
  if (isPlayable) return isViewersTurn ? ["good", "bold"] : [];
  if (isWinning && result !== "drawn" && result) return [result, "bold"];
  return [next ?? "dim"];
}

/** A small board's cells, under its cover if it has one. The cursor shows through. */
function inside(board: SmallBoard, { cellWidth, hasRules }: (typeof SCALES)[number], glyphs: Glyphs): Row[] {
  const drawn = board.cells.map((row) => row.map((cell) => [partOf(cell, [smallCell(cell, cellWidth)])]));
  const rows = hasRules ? ruled(drawn, glyphs) : tiled(drawn, gap(0));
  if (!board.result) return rows;
  const cover = coverOf(board, hasRules ? glyphs.large : glyphs, glyphs.shade);
  const texts = cover.rows.map((text) => padAround(text, widestOf(rows)));
  const shown = board.cells.flat().filter((cell) => cell.hasCursor);
  return overlaid(rows, (under, x, y) =>
    shown.some(({ move }) => move === under.cell)
      ? under
      : { ...under, text: texts[y]?.[x] ?? " ", styles: [cover.style] },
  );
}

const BOARD_WIDTH = 7;
/** Nine rows of cells and two rules. The column letters take one more row, or else are written on the rules. */
export const GRID_HEIGHT = 11;

/** The whole board. If it does not fit it scrolls, and arrows show where it goes on. */
export function compactBoard(picture: BoardPicture, boards: SmallBoard[][], height: number, glyphs: Glyphs): Row[] {
  const drawn = boards.map((band) => band.map((board) => THREE.map((y) => boardRow(board, y, glyphs))));
  const [letters, ...grid] = labelled(ruled(drawn, glyphs), picture, 1);
  if (height > GRID_HEIGHT) return [letters, ...grid.map((row) => [...row, gap(1)])];
  const lettered = overlaid(grid, (under, x) => {
    const letter = letters[x];
    return under.text === glyphs.across && letter?.text.trim() ? letter : under;
  });
  const focus = (picture.cursor ?? picture.better ?? lastMoveOf(picture.game))?.row ?? 4;
  return scrolledWithArrows(lettered, focus + Math.floor(focus / 3), height, glyphs);
}

/**
 * One row of a small board.
 * Arrows at its edges point at a board that the opponent would be sent to, and without tints stars mark a win.
 */
function boardRow(board: SmallBoard, y: number, glyphs: Glyphs): Row {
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
  const drawn = cells.flatMap((cell, col) => partOf(cell, [between(col), mark(cell, col)]));
  return [...drawn, between(3)];
}
