// Draws a line through a board that is already drawn. Every character of a board is one column wide.
import type { Glyphs } from "./glyphs.js";
import { type Row, type Span, type Style, span } from "./layout.js";

/** A character's place in some rows. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** What a thin line may be drawn over: blanks and rules, but not marks. */
const BACKGROUND = /[ ─│┼|+-]/;

/** A line half a row thick, in colour, over whatever is there. Its ends are in half rows, so `y` may be a fraction. */
export function thickStrike(rows: readonly Row[], from: Point, to: Point): Row[] {
  // A slanted line is drawn twice, a column apart, so that its steps join.
  const shifts = from.x !== to.x && from.y !== to.y ? [-0.5, 0.5] : [0];
  const halves = new Set(
    shifts.flatMap((shift) => pointsAlong({ x: from.x + shift, y: 2 * from.y }, { x: to.x + shift, y: 2 * to.y })),
  );
  return redraw(rows, (under, x, y) => {
    const [top, bottom] = [halves.has(`${x},${2 * y}`), halves.has(`${x},${2 * y + 1}`)];
    if (top === bottom) return top ? span("█", "in-strike") : under;
    const [half, otherHalf] = top ? ["▀", "▄"] : ["▄", "▀"];
    const keepsMark = under.text === "█" || under.text === otherHalf;
    return keepsMark ? span(otherHalf, ...under.styles, "on-strike") : span(half, "in-strike");
  });
}

/** A line of box characters that passes behind the marks, for small cells and for displays without tints. */
export function thinStrike(rows: readonly Row[], from: Point, to: Point, { strikes }: Glyphs): Row[] {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const slanted = across * down > 0 ? strikes.falling : strikes.rising;
  const char = down === 0 ? strikes.across : across === 0 ? strikes.down : slanted;
  const points = new Set(pointsAlong(from, to, Math.abs(down || across)));
  return redraw(rows, (under, x, y) =>
    points.has(`${x},${y}`) && BACKGROUND.test(under.text) ? span(char, ...tintOf(under), "in-strike", "bold") : under,
  );
}

function tintOf({ styles }: Span): Style[] {
  return styles.filter((style) => style.startsWith("on-"));
}

/** The points of a line, each as `x,y`. By default there are enough to leave no gap. */
function pointsAlong(from: Point, to: Point, steps?: number): string[] {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const count = Math.max(1, Math.ceil(steps ?? Math.max(Math.abs(across), Math.abs(down))));
  return Array.from(
    { length: count + 1 },
    (_, step) => `${Math.round(from.x + (across * step) / count)},${Math.round(from.y + (down * step) / count)}`,
  );
}

/** Replaces characters one by one, and joins those that are left alone into runs again. */
function redraw(rows: readonly Row[], change: (under: Span, x: number, y: number) => Span): Row[] {
  return rows.map((row, y) => {
    const runs: Span[] = [];
    const chars = row.flatMap((each) => Array.from(each.text, (text): Span => ({ ...each, text, width: 1 })));
    for (const [x, under] of chars.entries()) {
      const [next, run] = [change(under, x, y), runs.at(-1)];
      if (run?.styles !== next.styles || run.target !== next.target) runs.push(next);
      else runs[runs.length - 1] = { ...run, text: run.text + next.text, width: run.width + 1 };
    }
    return runs;
  });
}
