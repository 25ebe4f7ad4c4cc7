import { ComputerPlayer } from "@tictactoe/server";
import { Board, Game, RulesEngine } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { review } from "../../server/computer/analysis.js";
import { bestMove } from "../../server/computer/search.js";
import { seeded } from "../support/cells.js";

const NO_HURRY = { work: Infinity };
const NO_TIME = { work: 20_000 };
const OUTCOMES = ["loss", "draw", "win"];
const start = (rules) => Game.start(undefined, undefined, new RulesEngine(rules));

function randomGame(rules, plies, random) {
  let game = start(rules);
  while (game.turn && game.moves.length < plies) {
    const free = game.board.validMoves();
    game = game.play(free[Math.floor(random() * free.length)]);
  }
  return game;
}

/** Plain minimax, for the side to move: -1, 0 or 1. */
function value(game, known) {
  if (game.isOver) return game.winner ? -1 : 0;
  const key = game.board.toRows().join();
  if (!known.has(key)) {
    let best = -1;
    for (const move of game.board.validMoves()) if (best < 1) best = Math.max(best, 0 - value(game.play(move), known));
    known.set(key, best);
  }
  return known.get(key);
}

test.each([
  [{ rows: 4, cols: 4, inARow: 4 }, 7],
  [{ rows: 4, cols: 4, inARow: 3 }, 4],
  [{ rows: 3, cols: 5, inARow: 4 }, 5],
  [{ rows: 5, cols: 5, inARow: 4 }, 15],
  [{ rows: 7, cols: 7, inARow: 5 }, 39],
])("on %j the search's outcomes and moves agree with plain minimax", (rules, plies) => {
  const [random, known] = [seeded(7333), new Map()];
  const games = Array.from({ length: 60 }, () => randomGame(rules, plies, random)).filter((game) => game.turn);
  expect(games.length).toBeGreaterThan(10);
  for (const game of games) {
    const { move, outcome } = bestMove(game.board, game.turn, game.engine, NO_HURRY);
    expect(outcome).toBe(OUTCOMES[value(game, known) + 1]);
    expect(0 - value(game.play(move), known)).toBe(value(game, known));
  }
});

test.each([[{ rows: 3, cols: 3 }], [{ rows: 3, cols: 4 }]])(
  "reviews on %j are exact, and agree with plain minimax",
  (rules) => {
    const [random, known, seen] = [seeded(1), new Map(), new Set()];
    for (let i = 0; i < 80; i++) {
      const whole = randomGame(rules, 4 + (i % 9), random);
      for (const [ply, { verdict, better, exact }] of review(whole).verdicts.entries()) {
        const game = start(rules).playAll(whole.moves.slice(0, ply));
        const [before, after] = [value(game, known), 0 - value(game.play(whole.moves[ply]), known)];
        expect([verdict, exact]).toEqual([after === before ? "good" : after < 0 ? "blunder" : "missed_win", true]);
        if (verdict !== "good") expect(0 - value(game.play({ row: better[0], col: better[1] }), known)).toBe(before);
        seen.add(verdict);
      }
    }
    expect(seen.size).toBe(3);
  },
);

/** The fewest of X's moves that win by continuous fours, found the slow way; 0 for none within `most`. */
function foursToWin(board, engine, most) {
  const wins = (on, symbol) => on.validMoves().filter((move) => engine.lineThrough(on, move, symbol));
  const winsIn = (on, moves) =>
    wins(on, "X").length > 0 ||
    (moves > 1 &&
      on.validMoves().some((move) => {
        const next = on.applyMove(move, "X");
        const [threat] = wins(next, "X");
        return threat && wins(next, "O").length === 0 && winsIn(next.applyMove(threat, "O"), moves - 1);
      }));
  for (let moves = 1; moves <= most; moves++) if (winsIn(board, moves)) return moves;
  return 0;
}

test("with no time to think, hard still finds and plays out a win by fours that is 15 plies deep", () => {
  const engine = new RulesEngine({ rows: 9 });
  let board = Board.fromRows([
    "O.X.OO..O",
    "...XO...O",
    "XO.....XX",
    "....X...X",
    "...O..X..",
    "O.....O..",
    ".X..OO.XX",
    ".X......O",
    "...X.....",
  ]);
  expect(foursToWin(board, engine, 8)).toBe(8);
  for (let moves = 1; moves <= 8; moves++) {
    const { move, outcome } = bestMove(board, "X", engine, NO_TIME);
    expect(outcome).toBe("win");
    board = board.applyMove(move, "X");
    if (moves < 8) board = board.applyMove(bestMove(board, "O", engine, NO_TIME, true).move, "O");
  }
  expect(engine.checkWin(board, "X")).toBe(true);
});

test.each(["easy", "medium", "hard"])("on a big board %s wins in one, and otherwise blocks a loss in one", (level) => {
  const board = (first) => Board.fromRows([first, ".......", "XXXX...", ...Array(4).fill(".......")]);
  const computer = new ComputerPlayer("O", level, seeded(1));
  expect(computer.generateMove(board("OO.OO.X"))).toEqual({ row: 0, col: 2 });
  expect(computer.generateMove(board("OO.O..."))).toEqual({ row: 2, col: 4 });
});

test("on a big board medium beats easy, and easy beats random play", () => {
  const random = seeded(7333);
  const at =
    (level) =>
    ({ board, turn, engine }) =>
      new ComputerPlayer(turn, level, random).generateMove(board, engine);
  const anywhere = ({ board }) => board.validMoves().at(random() * board.validMoves().length);
  const winsAsO = (weak, strong) =>
    Array.from({ length: 20 }, () => {
      let game = start({ rows: 11 });
      while (game.turn) game = game.play((game.turn === "X" ? weak : strong)(game));
      return game.state;
    }).filter((state) => state === "O_WON").length;
  expect(winsAsO(at("easy"), at("medium"))).toBeGreaterThan(17);
  expect(winsAsO(anywhere, at("easy"))).toBeGreaterThan(17);
});
