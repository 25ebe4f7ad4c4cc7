import { expect, test } from "vitest";
import { hasLostMoves, hasReturnedToPosition } from "../../client/api/retry-policy.js";

/** As much of a room as the functions read. The moves are the columns of one row. */
function room(version, columns, { turnSeconds = null, ...game } = {}) {
  return { version, turnSeconds, game: { id: "g", turn: "X", moves: columns.map((col) => [0, col]), ...game } };
}

test.each([
  ["fewer moves", room(4, [0]), true],
  ["another move in place of the last", room(6, [0, 2, 1]), true],
  ["the same moves", room(4, [0, 1]), false],
  ["more moves", room(4, [0, 1, 2]), false],
  ["another game", room(5, [], { id: "next" }), false],
])("whether %s shows that a move was taken back", (_, after, expected) => {
  expect(hasLostMoves(room(3, [0, 1]), after)).toBe(expected);
});

const ASSISTED = { assisted: true };
const TIMED = { turnSeconds: 5 };

test.each([
  ["a move and its undo", {}, room(5, [0], ASSISTED), true],
  ["the first undo of a timed game", TIMED, room(5, [0], ASSISTED), true],
  ["no change", ASSISTED, room(3, [0], ASSISTED), false],
  ["a move", ASSISTED, room(5, [0, 1], ASSISTED), false],
  ["the end of the game", ASSISTED, room(5, [0], { ...ASSISTED, turn: null }), false],
  ["two restarts of the clock", TIMED, room(5, [0]), false],
  ["two restarts of an assisted game's clock", { ...TIMED, ...ASSISTED }, room(5, [0], ASSISTED), false],
])("whether %s shows a return to the same position", (_, before, after, expected) => {
  expect(hasReturnedToPosition(room(3, [0], before), after)).toBe(expected);
});
