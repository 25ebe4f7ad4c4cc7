import { columnLabel } from "@tictactoe/shared/rules";
import type { BoardPicture, Cell } from "./cells.js";
import type { Glyphs } from "./glyphs.js";
import { clickable, gap, type Row, type Span, scrollTo, span } from "./layout.js";

/** The columns that the row numbers and the scroll marks take. */
const MARGINS = 5;

/** A big board, two columns a cell, with labels. If it does not fit it scrolls, and arrows show where it goes on. */
export function denseBoard(
  picture: BoardPicture,
  cells: Cell[][],
  width: number,
  height: number,
  glyphs: Glyphs,
): Row[] {
  const [rows, cols] = [cells.length, cells[0]?.length ?? 0];
  const [lastRow = rows >> 1, lastCol = cols >> 1] = picture.game.moves.at(-1) ?? [];
  const focus = picture.cursor ?? { row: lastRow, col: lastCol };
  const [tall, wide] = [Math.min(rows, height - 1), Math.min(cols, Math.floor((width - MARGINS) / 2))];
  const [top, left] = [scrollTo(focus.row, rows, tall), scrollTo(focus.col, cols, wide)];
  const label = (text: string, isFocus: boolean): Span => span(text, isFocus && picture.cursor ? "bold" : "dim");
  const arrow = (glyph: string, goesOn: boolean): Span => span(goesOn ? glyph : " ", "warn", "bold");

  const letters = Array.from({ length: wide }, (_, i) => label(` ${columnLabel(left + i)}`, left + i === focus.col));
  const body = cells.slice(top, top + tall).map((boardRow, i): Row => {
    const shown = boardRow.slice(left, left + wide);
    const drawn = shown.flatMap((cell, col) => {
      const spans = [
        bracketBetween(shown[col - 1], cell),
        span(cell.mark, ...cell.styles, ...(cell.hasCursor ? ["inverse" as const] : [])),
      ];
      return picture.cursor ? clickable(spans, { type: "cell", cell: cell.move }) : spans;
    });
    const more = i === 0 ? arrow(glyphs.above, top > 0) : arrow(glyphs.below, i === tall - 1 && top + tall < rows);
    return [label(`${top + i + 1} `.padStart(3), top + i === focus.row), ...drawn, bracketBetween(shown.at(-1)), more];
  });
  return [[gap(2), arrow(glyphs.less, left > 0), ...letters, gap(1), arrow(glyphs.more, left + wide < cols)], ...body];
}

/** The column between two cells, which holds a bracket of either. The cursor's bracket wins over any other. */
export function bracketBetween(before?: Cell, after?: Cell): Span {
  const closing = before?.brackets?.[1];
  const bracket = (before?.hasCursor ? closing : after?.brackets?.[0]) ?? closing ?? " ";
  return "[]".includes(bracket) ? span(bracket, "good", "bold") : span(bracket, "bold");
}
