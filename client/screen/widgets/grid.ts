// Lays a board's cells out, and finds them again in the drawing: to label them, and to strike through a win.
import { columnLabel, type Pair } from "@tictactoe/shared/rules";
import type { BoardPicture } from "./cells.js";
import type { Glyphs } from "./glyphs.js";
import { gap, type Row, type Span, span, widestOf } from "./layout.js";

/** Blocks of one size, given as `blocks[row][col]`, with `between` beside them and `rule` between their rows. */
export function tiled(blocks: Row[][][], between: Span, rule?: Row): Row[] {
  return blocks.flatMap((band, index) => {
    const rows = (band[0] ?? []).map((_, y) => band.flatMap((block) => [between, ...(block[y] ?? [])]).slice(1));
    return rule && index > 0 ? [rule, ...rows] : rows;
  });
}

/** `tiled`, with lines between the blocks. */
export function ruled(blocks: Row[][][], { across, down, cross }: Glyphs): Row[] {
  const rule = (blocks[0] ?? []).map((block) => across.repeat(widestOf(block))).join(cross);
  return tiled(blocks, span(down, "dim"), [span(rule, "dim")]);
}

/** A drawing with each of its characters, which are all one column wide, replaced. */
export function overlaid(rows: readonly Row[], over: (under: Span, x: number, y: number) => Span): Row[] {
  const charactersOf = (each: Span): Span[] => Array.from(each.text, (text) => ({ ...each, text, width: 1 }));
  return rows.map((row, y) => row.flatMap(charactersOf).map((under, x) => over(under, x, y)));
}

/** Where the middle of each column of cells is in a drawing, and of each row. */
function middlesOf(grid: readonly Row[]): { xs: number[]; ys: number[] } {
  const lefts: number[] = [];
  const tops: number[] = [];
  const xs: number[] = [];
  const ys: number[] = [];
  for (const [y, row] of grid.entries()) {
    let x = 0;
    for (const { width, cell } of row) {
      x += width;
      if (!cell) continue;
      lefts[cell.col] ??= x - width;
      tops[cell.row] ??= y;
      xs[cell.col] = ((lefts[cell.col] ?? 0) + x) >> 1;
      ys[cell.row] = ((tops[cell.row] ?? 0) + y) >> 1;
    }
  }
  return { xs, ys };
}

/** A grid under its columns' letters, and beside its rows' numbers, which take `margin` columns. */
export function labelled(grid: readonly Row[], { cursor }: BoardPicture, margin: number): [Row, ...Row[]] {
  const { xs, ys } = middlesOf(grid);
  const label = (text: string, hasCursor: boolean): Span =>
    hasCursor ? span(text, "good", "bold") : span(text, "dim");
  const letter = (col: number): Span => (col < 0 ? gap(1) : label(columnLabel(col), col === cursor?.col));
  const number = (row: number): Span =>
    row < 0 ? gap(margin) : label(`${row + 1} `.padStart(margin).slice(0, margin), row === cursor?.row);
  const letters = Array.from({ length: widestOf(grid) }, (_, x) => letter(xs.indexOf(x)));
  return [[gap(margin), ...letters], ...grid.map((row, y) => [number(ys.indexOf(y)), ...row])];
}

/**
 * A grid with a stroke through a winning line, if the display has tints: half a row thick, over all but letters.
 * It goes past the middles of its end cells by `overshoot`, which is a part of the step from one of its cells to the next.
 */
export function struck(grid: Row[], line: readonly Pair[], overshoot: number, { hasTints }: Glyphs): Row[] {
  const [first, last] = [line[0], line.at(-1)];
  if (!first || !last || !hasTints) return grid;
  const { xs, ys } = middlesOf(grid);
  const ends = (from = 0, to = 0): Ends => {
    const past = ((to - from) / (line.length - 1)) * overshoot;
    return [from - past, to + past];
  };
  const inHalfRows = (row: number): number => 2 * (ys[row] ?? 0) + 0.5;
  const halves = pointsAlong(ends(xs[first[1]], xs[last[1]]), ends(inHalfRows(first[0]), inHalfRows(last[0])));
  return overlaid(grid, (under, x, y) => {
    const [top, bottom] = [halves.has(`${x},${2 * y}`), halves.has(`${x},${2 * y + 1}`)];
    if ((!top && !bottom) || /[XO]/.test(under.text)) return under;
    if (top && bottom) return { ...under, text: "█", styles: ["in-strike"] };
    const [half, otherHalf] = top ? ["▀", "▄"] : ["▄", "▀"];
    const keepsMark = under.text === "█" || under.text === otherHalf;
    if (keepsMark) return { ...under, text: otherHalf, styles: [...under.styles, "on-strike"] };
    return { ...under, text: half, styles: ["in-strike"] };
  });
}

type Ends = readonly [from: number, to: number];

/** The points of a line, each as `x,y`. There are enough to leave no gap. */
function pointsAlong([left, right]: Ends, [top, bottom]: Ends): Set<string> {
  const [across, down] = [right - left, bottom - top];
  const count = Math.ceil(Math.max(Math.abs(across), Math.abs(down)));
  // A slanted line is drawn twice, a column apart, so that its steps join.
  const shifts = across && down ? [-0.5, 0.5] : [0];
  const pointsAt = (part: number): string[] =>
    shifts.map((shift) => `${Math.round(left + shift + across * part)},${Math.round(top + down * part)}`);
  return new Set(Array.from({ length: count + 1 }, (_, step) => pointsAt(step / count)).flat());
}
