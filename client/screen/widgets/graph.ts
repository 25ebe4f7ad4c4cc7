import type { Verdict } from "@tictactoe/shared/protocol";
import { isProved } from "../../view-models/review.js";
import type { Glyphs } from "./glyphs.js";
import { clickable, gap, type Row, type Span, span } from "./layout.js";

/** The columns that the labels of the axis take. */
const MARGIN = 3;

/** A game's chances from left to right, with X's side at the top, over a key. `height` is odd, and leaves out the key. */
export function graphOf(
  verdicts: readonly Verdict[],
  shown: number,
  glyphs: Glyphs,
  width: number,
  height: number,
): Row[] {
  const { proved, estimates, across, down } = glyphs;
  const movesPerColumn = (verdicts.length - 1) / (width - MARGIN - 1);
  const cursor = Math.round((shown - 1) / (movesPerColumn || 1));
  const cell = (x: number, y: number, verdict: Verdict): Span => {
    const depth = Math.min(0.999, 1 - verdict.chance) * height;
    const side = verdict.chance === 0.5 ? "bold" : verdict.chance > 0.5 ? "X" : "O";
    const mark = isProved(verdict) ? proved : estimates.charAt((depth % 1) * estimates.length);
    if (y === Math.floor(depth)) return span(mark, side);
    if (x === cursor) return span(down, "good", "bold");
    return y === height >> 1 ? span(across, "dim") : gap(1);
  };
  const rows = Array.from({ length: height }, (_, y): Row => {
    const label = y === 0 ? span(" X ", "X") : y === height - 1 ? span(" O ", "O") : gap(MARGIN);
    const columns = Array.from({ length: width - MARGIN }, (_, x) => {
      // A long game has more moves than there are columns, and the one on the board must not be left out.
      const ply = x === cursor ? shown - 1 : Math.round(x * movesPerColumn);
      const verdict = verdicts[ply];
      return verdict ? clickable([cell(x, y, verdict)], { item: ply + 1 }) : [];
    });
    return [label, ...columns.flat()];
  });
  const key = width < 21 ? `${proved}proved ${estimates[0]}est.` : ` ${proved} proved  ${estimates[0]} estimate`;
  return [...rows, [span(key, "dim")]];
}
