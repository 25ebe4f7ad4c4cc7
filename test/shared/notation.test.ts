import { Board, formatMove, MoveNotationError, parseMove } from "@tictactoe/shared/rules";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cell } from "../support/cells.js";

const SPELLINGS = `2 3|2,3|2, 3|2;3|(2,3)|23|c2|C2|c 2|2c|6|right|Middle Right|centre-right|  6  |2\t3|[2, 3]|"2,3"|2-3|2/3|2x3
  |row 2 col 3|r2c3|column 3, row 2|６|２，３|٦|\ufeff6|2\u00a03|6.|6.0|6,|‘6’|2–3`;

test.each(SPELLINGS.split("|"))("%j is row 2, column 3", (text) => {
  expect(parseMove(text)).toEqual({ row: 1, col: 2 });
});

test.each(Object.entries({ centre: 5, center: 5, "top-left": 1, topright: 3, bottom: 8, "left bottom": 7 }))(
  "%j is cell %i",
  (text, number) => expect(parseMove(text)).toEqual(cell(number)),
);

test.each([
  ["0", "numbered 1 to 9"],
  ["10", "numbered 1 to 9"],
  ["-1", "numbered 1 to 9"],
  ["1.5", "not a whole number"],
  ["5x", "names no column"],
  ["4 4", "the rows are 1 to 3"],
  ["0 0", "rows and columns start at 1"],
  ["2 -3", "rows and columns start at 1"],
  ["d1", "(a to c)"],
  ["1 2 3", "not a move"],
  ["top bottom", "not a move"],
  ["constructor", "not a move"],
])("%j is refused, quoted, with its cause", (text, cause) => {
  expect(() => parseMove(text)).toThrow(MoveNotationError);
  expect(() => parseMove(text)).toThrow(`"${text}" `);
  expect(() => parseMove(text)).toThrow(cause);
});

test("a refusal quotes no escape sequence, and stays short", () => {
  expect(() => parseMove("\x1b[2J")).toThrow('"\ufffd[2J"');
  expect(() => parseMove("z".repeat(5000))).toThrow(/^.{40,140}$/);
});

test("the 3×3 short forms are not guessed at on other boards", () => {
  for (const text of ["6", "23", "centre"]) expect(() => parseMove(text, new Board(5))).toThrow("a row and column");
});

test("every cell of a wide board reads back from its formatted form", () => {
  const board = new Board(19, 30);
  expect(board.validMoves().map((move) => parseMove(formatMove(move), board))).toEqual(board.validMoves());
});

test("any text is a cell of the board, or a short and safe refusal", () => {
  const piece = fc.constantFrom(..."0123456789-,;. ()abcrx\t٣３", "top", "left", "row", "99999999999999999999");
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: piece, maxLength: 6 }));
  const side = fc.constantFrom(3, 3, 4, 19);
  const property = fc.property(text, side, side, (typed, rows, cols) => {
    const board = new Board(rows, cols);
    try {
      return board.isFree(parseMove(typed, board));
    } catch (error) {
      return error instanceof MoveNotationError && /^\P{Cc}{1,200}$/u.test(error.message);
    }
  });
  expect(fc.check(property, { seed: 7333, numRuns: 20_000 })).toMatchObject({ failed: false, counterexample: null });
});
