import type { Standing } from "@tictactoe/shared/protocol";
import { pointCountOf } from "../../text/tournament.js";
import { centre, centreEach, type Display, fit, padAround, type Row, type Style, span, wrap } from "./layout.js";

const WIDEST_STEP = 20;
/** The rows over the highest step, for a name and its points. */
const LABEL_ROWS = 4;
const PLACES = ["1st", "2nd", "3rd"];

/** The first three, with the winner in the middle. Those who share a place stand equally high. */
export function podium(standings: readonly Standing[], display: Display, width: number, height: number): Row[] {
  const [first, second, third] = standings;
  const stepWidth = Math.min(WIDEST_STEP, Math.floor(width / 3));
  const unit = Math.max(1, Math.min(4, Math.floor((height - LABEL_ROWS - 1) / 3)));
  const steps = [second, first, third].flatMap((each) => (each ? [stepOf(each, display, stepWidth - 1, unit)] : []));
  const rows = Array.from({ length: 3 * unit + LABEL_ROWS }, (_, y) =>
    steps.flatMap((step) => fit(step.at(y - 3 * unit - LABEL_ROWS) ?? [], stepWidth)),
  );
  return centre(rows.slice(-height), width);
}

function stepOf(standing: Standing, display: Display, width: number, unit: number): Row[] {
  const { name, rank } = standing;
  const colour: Style[] = rank === 1 ? ["warn", "bold"] : rank === 2 ? [] : ["dim"];
  const score = span(pointCountOf(standing, !display.unicode), "dim");
  const label = [...wrap(name, width, "bold", ...(rank === 1 ? colour : [])).slice(0, LABEL_ROWS - 2), [score]];
  const height = (PLACES.length + 1 - rank) * unit;
  const block = Array.from({ length: height }, (_, y): Row => {
    const text = y === Math.min(1, (height - 1) >> 1) ? (PLACES[rank - 1] ?? "") : "";
    return [span(padAround(text, width), ...colour, "inverse")];
  });
  return [...centreEach(label, width), ...block];
}
