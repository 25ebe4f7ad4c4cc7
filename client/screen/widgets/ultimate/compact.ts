// Ultimate for a small window: two columns a cell, and one rule between the small boards.
import { columnLabel, THREE } from "@tictactoe/shared/rules";
import { lastMoveOf } from "../../../game/board.js";
import { type BoardPicture, bracketBetween, type Cell, label, markStyles, playable, tintBetween } from "../cells.js";
import type { Glyphs } from "../glyphs.js";
import { gap, padAround, type Row, type Span, scrollTo, span } from "../layout.js";
import { coverOf, type SmallBoard } from "./small-boards.js";

const BOARD_WIDTH = 7;
/** The row numbers, three boards, two rules and the scroll marks. */
export const COMPACT_WIDTH = 1 + 3 * BOARD_WIDTH + 2 + 1;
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
  const top = scrollTo(focus + Math.floor(focus / 3), GRID_HEIGHT, height);
  const shown = grid.slice(top, top + height).map((row, y): Row => {
    const goesOn = y === 0 ? top > 0 : y === height - 1 && top + height < GRID_HEIGHT;
    return [...row, goesOn ? span(y === 0 ? glyphs.above : glyphs.below, "warn", "bold") : gap(1)];
  });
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
