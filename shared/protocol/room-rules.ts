// Rules about rooms that the server enforces and that clients also need, to know what to offer.
import { isThreeByThree, type Size } from "../rules/index.js";
import { LEVELS, type Level } from "./values.js";

/** The shortest and the longest side of a room's board. They also bound `inARow`. */
export const BOARD_SIDE = { min: 3, max: 20 } as const;

/** The shortest and the longest time that a room may allow for a move. */
export const TURN_SECONDS = { min: 1, max: 3600 } as const;

/** The extra time that a room may allow for each side's first move. */
export const START_SECONDS = { min: 0, max: 600 } as const;

/** The most rooms or games in one reply to `list` or `history`. */
export const MAX_PAGE_SIZE = 100;

/** The levels that play on a board. */
export function levelsFor(size: Size): Level[] {
  return LEVELS.filter((level) => level !== "classic" || isThreeByThree(size));
}

/** The highest `inARow` that fits a board. */
export function longestLine({ rows, cols }: Size): number {
  return Math.max(rows, cols);
}

/** Whether a room's players may use `hint` and `undo`. Against another person they may not. */
export function allowsHelp({ opponent }: { readonly opponent: string }): boolean {
  return opponent === "computer" || opponent === "local";
}

/** Whether a finished game adds to its players' totals. Assisted games and those at one keyboard do not. */
export function countsInTotals(game: { readonly opponent: string; readonly assisted?: boolean }): boolean {
  return !game.assisted && game.opponent !== "local";
}
