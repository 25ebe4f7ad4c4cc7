import { Board, parseMove, RulesEngine, rulesKey, smallBoards, targetOf } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { decode, encode, Position } from "../../server/computer/ultimate/position.js";
import { findPosition, newUltimate, pairsOf, randomGame, ULTIMATE } from "../support/ultimate.js";

const at = (text) => parseMove(text, new Board(9));
const NINE = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

/** The rules as they are written down, worked out afresh from the moves. */
function naive(pairs) {
  const small = NINE.map(() => NINE.map(() => "."));
  const boardOf = ([row, col]) => Math.floor(row / 3) * 3 + Math.floor(col / 3);
  const cellOf = ([row, col]) => (row % 3) * 3 + (col % 3);
  for (const [ply, pair] of pairs.entries()) small[boardOf(pair)][cellOf(pair)] = "XO"[ply % 2];
  const winnerOf = (marks) => [..."XO"].find((side) => LINES.some((line) => line.every((i) => marks[i] === side)));
  const boards = small.map((marks) => winnerOf(marks) ?? (marks.includes(".") ? "." : "-"));
  const sentTo = pairs.length > 0 && boards[cellOf(pairs.at(-1))] === "." ? cellOf(pairs.at(-1)) : undefined;
  const winner = winnerOf(boards);
  const moves = NINE.flatMap((row) => NINE.map((col) => [row, col])).filter(
    (pair) =>
      !winner &&
      boards[boardOf(pair)] === "." &&
      (sentTo ?? boardOf(pair)) === boardOf(pair) &&
      small[boardOf(pair)][cellOf(pair)] === ".",
  );
  const state = winner ? `${winner}_WON` : moves.length > 0 ? "PLAYING" : "DRAW";
  return { boards: boards.join(""), moves: moves.join(" "), state };
}

test("the numbers of move sequences from the start are the known ones", () => {
  const count = (game, depth) =>
    depth === 1
      ? game.validMoves().length
      : game.validMoves().reduce((sum, move) => sum + count(game.play(move), depth - 1), 0);
  expect([1, 2, 3, 4, 5].map((depth) => count(newUltimate(), depth))).toEqual([81, 720, 6336, 55_080, 473_256]);
});

test("the engine's bitboards give them too, to depth 6", () => {
  const count = (position, depth) => {
    if (depth === 1) return position.moves().length;
    const next = new Position();
    return position.moves().reduce((sum, move) => {
      next.copyFrom(position).play(move);
      return sum + count(next, depth - 1);
    }, 0);
  };
  expect(count(new Position(), 6)).toBe(4_020_960);
});

test("the rules, the bitboards and a naive model agree at every move of whole games", () => {
  const results = new Set();
  const listed = (moves) =>
    moves
      .map(({ row, col }) => [row, col])
      .sort()
      .join(" ");
  for (let seed = 1; seed <= 60; seed++) {
    const played = new Position();
    for (const [ply, game] of randomGame(seed).entries()) {
      if (ply > 0) played.play(encode(game.moves.at(-1)));
      const { engine, board } = game;
      const expected = naive(pairsOf(game));
      expect({ boards: smallBoards(board).join(""), moves: listed(game.validMoves()), state: game.state }).toEqual(
        expected,
      );
      for (const position of [played, Position.of(board, "XO"[ply % 2])]) {
        const moves = position.moves();
        const state = position.isLost ? `${"OX"[ply % 2]}_WON` : moves.length > 0 ? "PLAYING" : "DRAW";
        expect([listed(moves.map(decode)), state]).toEqual([expected.moves, expected.state]);
      }
      if (ply > 30 && game.turn) {
        const canWin = game.validMoves().some((move) => engine.lineThrough(board, move, game.turn));
        expect(played.winningBoards !== 0).toBe(canWin);
      }
      if (game.isOver) {
        expect(engine.stateOf(board)).toBe(game.state);
        results.add(game.state);
      }
    }
  }
  expect(results).toEqual(new Set(["X_WON", "O_WON", "DRAW"]));
});

test("a game refuses exactly the moves that it does not list", () => {
  for (const game of randomGame(3).filter(({ turn }, ply) => turn && ply % 4 === 0)) {
    const cells = [-1, ...NINE, 9].flatMap((row) => [-1, ...NINE, 9].map((col) => ({ row, col })));
    const isPlayed = (move) => {
      try {
        return Boolean(game.play(move));
      } catch (error) {
        expect(error.name).toBe("IllegalMoveException");
        return false;
      }
    };
    expect(cells.filter(isPlayed)).toEqual(game.validMoves());
    expect(cells.filter((move) => game.engine.isValidMove(game.board, move))).toEqual(game.validMoves());
  }
});

test("a move in the wrong board is told which board is due, and why", () => {
  expect(() => newUltimate().play(at("f4")).play(at("a1"))).toThrow(
    "Row 1, column 1 is in the wrong board: play in the top right board (g1 to i3), because the last move, f4, was in the top right cell of its board.",
  );
});

test("being sent to a closed board allows any open one, but not the closed one", () => {
  const game = findPosition(({ board, moves, turn }) => turn && moves.length > 0 && !targetOf(board));
  const closed = game.board.validMoves().find((move) => !game.engine.isValidMove(game.board, move));
  expect(() => game.play(closed)).toThrow(/is in the [a-z ]+ board, which [XO] has won: play in any open board\.$/);
});

test("the winning line is the centres of its three boards", () => {
  const { winningLine, board, winner } = findPosition((game) => game.winner);
  expect(winningLine.map(({ row, col }) => smallBoards(board)[(row - 1) / 3][(col - 1) / 3])).toEqual(
    Array(3).fill(winner.symbol),
  );
});

test("1 to 9 name the cells of a forced board, and nothing otherwise", () => {
  const { board } = newUltimate().play(at("f4"));
  expect([parseMove("4", board, targetOf(board)), parseMove("5 5", board, targetOf(board))]).toEqual([
    at("g2"),
    at("e5"),
  ]);
  expect(() => parseMove("4", board, null)).toThrow("is only one number");
});

test("the variant fixes the size, and has a key of its own", () => {
  const { rules } = new RulesEngine(ULTIMATE);
  expect(rules).toEqual({ rows: 9, cols: 9, inARow: 3, variant: "ultimate" });
  expect(new RulesEngine(rules).rules).toEqual(rules);
  expect(rulesKey(rules)).not.toBe(rulesKey(new RulesEngine({ rows: 9, inARow: 3 }).rules));
  expect(() => new RulesEngine({ ...ULTIMATE, rows: 3 })).toThrow("Give the variant alone.");
  expect(() => new RulesEngine({ variant: "quantum" })).toThrow('There is no variant "quantum"');
});
