import { Game } from "@tictactoe/shared/rules";

/** The move for a 3×3 cell, numbered 1 to 9 in reading order. */
export const cell = (number) => ({ row: Math.floor((number - 1) / 3), col: (number - 1) % 3 });
export const numberOf = ({ row, col }) => row * 3 + col + 1;
export const gameAfter = (...numbers) => Game.start().playAll(numbers.map(cell));

/** X's moves against the classic level. */
export const BEATS_CLASSIC = [5, 2, 8];
export const LOSES_TO_CLASSIC = [2, 4, 6, 8];

/** A repeatable stand-in for Math.random. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
