import { currentPage } from "./pages/index.js";
import type { State } from "./state.js";
import { frame } from "./widgets/frame.js";
import { centreEach, clip, type Display, middle, type Row, wrap } from "./widgets/layout.js";

const SMALLEST = { width: 34, height: 13 };

/** The whole screen, as a pure function of the state. It has exactly as many rows as the window. */
export function view(state: State): Row[] {
  const { display } = state;
  const { width, height } = display;
  const rows = isTooSmall(display) ? tooSmall(display) : frame(state, currentPage(state).view());
  return middle(rows, height).map((row) => clip(row, width));
}

/** Whether the window is too small for any page. */
export function isTooSmall({ width, height }: Display): boolean {
  return width < SMALLEST.width || height < SMALLEST.height;
}

function tooSmall({ width }: Display): Row[] {
  const needs = `Needs ${SMALLEST.width}x${SMALLEST.height}.`;
  return centreEach(
    [...wrap("Window", width, "bold"), ...wrap("too small.", width, "bold"), ...wrap(needs, width)],
    width,
  );
}
