import { ComputerPlayer } from "@tictactoe/server";
import { Game } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { cell, gameAfter, numberOf, seeded } from "../support/cells.js";

/** Every move that a level may make, found by sweeping its source of chance. */
function choices(level, game) {
  const numbers = Array.from({ length: 18 }, (_, i) =>
    numberOf(new ComputerPlayer(game.turn, level, () => (i + 0.5) / 18).generateMove(game.board)),
  );
  return [...new Set(numbers)].sort();
}

/** The level's chances against random play, over every line that either side may choose. */
function odds(level, symbol, game = Game.start(), known = new Map()) {
  if (game.isOver)
    return { win: +(game.winner?.symbol === symbol), loss: +(!!game.winner && game.winner.symbol !== symbol) };
  const key = String(game.board);
  if (!known.has(key)) {
    const moves = game.turn === symbol ? choices(level, game).map(cell) : game.board.validMoves();
    const next = moves.map((move) => odds(level, symbol, game.play(move), known));
    const mean = (field) => next.reduce((sum, each) => sum + each[field], 0) / next.length;
    known.set(key, { win: mean("win"), loss: mean("loss") });
  }
  return known.get(key);
}

test("easy plays any free cell", () => {
  expect(choices("easy", gameAfter(1, 4, 2))).toEqual([3, 5, 6, 7, 8, 9]);
});

test("classic takes the first free cell of its list, whatever is at stake", () => {
  let { board } = Game.start();
  const order = [];
  while (!board.isFull()) {
    const move = new ComputerPlayer("O", "classic").generateMove(board);
    order.push(numberOf(move));
    board = board.applyMove(move, "X");
  }
  expect(order).toEqual([5, 1, 3, 7, 9, 2, 4, 6, 8]);
  expect(() => new ComputerPlayer("O", "classic").generateMove(board)).toThrow("full");
});

test("medium wins before it blocks, blocks before anything else, and can be beaten", () => {
  expect(choices("medium", gameAfter(1, 4, 2, 5, 9))).toEqual([6]);
  expect(choices("medium", gameAfter(1, 5, 2))).toEqual([3]);
  expect(odds("medium", "O").loss).toBeGreaterThan(0);
});

test.each([
  ["X", 191 / 192],
  ["O", 866 / 945],
])("hard as %s loses no line of play, and reaches the ceiling against random play", (symbol, ceiling) => {
  const { win, loss } = odds("hard", symbol);
  expect(loss).toBe(0);
  expect(win).toBeCloseTo(ceiling, 9);
});

test("hard wins by the shortest way, answers opposite corners with an edge, and varies among ties", () => {
  expect(choices("hard", gameAfter(1, 3, 2, 4, 5, 7))).toEqual([8, 9]);
  expect(choices("hard", gameAfter(1, 5, 9))).toEqual([2, 4, 6, 8]);
  expect(choices("hard", Game.start())).toEqual([1, 3, 7, 9]);
});

test("there are a dozen taunts", () => {
  const computer = new ComputerPlayer("O", "easy", seeded(1));
  expect(new Set(Array.from({ length: 300 }, () => computer.taunt())).size).toBe(12);
});
