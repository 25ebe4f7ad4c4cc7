import { opposite } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { ComputerPlayer } from "../../server/computer/computer-player.js";
import { encode, Position } from "../../server/computer/ultimate/position.js";
import { TreeSearch } from "../../server/computer/ultimate/tree-search.js";
import { seeded } from "../support/cells.js";
import { newUltimate, randomGame } from "../support/ultimate.js";

const random = seeded(7333);
const anyOf = (moves) => moves[Math.floor(random() * moves.length)];

function search({ board, turn }, playouts) {
  return new TreeSearch(Position.of(board, turn), random()).run(playouts);
}

/** 1, 0 or -1 for the side to move, by trying every line of play. */
function solve(position) {
  if (position.isLost) return -1;
  let best = position.allowed ? -1 : 0;
  for (const move of position.moves()) {
    const next = new Position().copyFrom(position);
    next.play(move);
    best = Math.max(best, 0 - solve(next));
    if (best === 1) break;
  }
  return best;
}

/** The first player's share of the points, with sides swapped after each game. */
function score(first, second, games) {
  let points = 0;
  for (let count = 0; count < games; count++) {
    const symbol = "XO"[count % 2];
    let game = newUltimate();
    while (game.turn) game = game.play((game.turn === symbol ? first : second)(game));
    points += game.winner ? Number(game.winner.symbol === symbol) : 0.5;
  }
  return points / games;
}

const level = (name) => (game) => new ComputerPlayer(game.turn, name, random).generateMove(game);

/** Takes a small board if it can, else stops the opponent taking it, and does not think where a move sends them. */
function newcomer(game) {
  const winsBoardFor = (symbol) => {
    const position = Position.of(game.board, symbol);
    return (move) => position.captures(encode(move) >> 4) & (1 << (encode(move) & 15));
  };
  const moves = game.validMoves();
  return anyOf(
    [moves.filter(winsBoardFor(game.turn)), moves.filter(winsBoardFor(opposite(game.turn))), moves].find(
      ({ length }) => length > 0,
    ),
  );
}

test("what the search proves near the end is what trying every move shows, and its move keeps that result", () => {
  const outcomes = new Set();
  for (let seed = 1; seed <= 40; seed++) {
    const cellsLeft = ({ board, turn }) => {
      const position = Position.of(board, turn);
      position.allowed = 511 & ~position.closed;
      return position.moves().length;
    };
    const game = randomGame(seed).find((each) => each.turn && cellsLeft(each) <= 12);
    if (!game) continue;
    const value = solve(Position.of(game.board, game.turn));
    const { move, outcome } = search(game, 1_280_000);
    expect(outcome).toBe(["loss", "draw", "win"][value + 1]);
    expect(0 - solve(Position.of(game.play(move).board, game.turn === "X" ? "O" : "X"))).toBe(value);
    outcomes.add(outcome);
  }
  expect(outcomes).toEqual(new Set(["win", "draw", "loss"]));
});

test("the opening is not said to be proved", () => {
  expect(search(newUltimate(), 640).outcome).toBe("unknown");
});

test("easy loses to a newcomer, medium gives them a fair game, and even a short search beats medium", () => {
  expect(score(level("easy"), newcomer, 60)).toBeLessThan(0.25);
  const fair = score(level("medium"), newcomer, 100);
  expect(fair).toBeGreaterThan(0.4);
  expect(fair).toBeLessThan(0.75);
  expect(score((game) => search(game, 1024).move, level("medium"), 10)).toBeGreaterThanOrEqual(0.9);
});
