import { levelsFor } from "@tictactoe/shared/protocol";
import { Game, RulesEngine, replay } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { ComputerPlayer, levelMove } from "../../server/computer/computer-player.js";
import { bestMove } from "../../server/computer/search.js";
import { strategyFor } from "../../server/computer/strategies.js";
import { seeded } from "../support/cells.js";
import { serve } from "../support/server.js";
import { randomGame, ULTIMATE } from "../support/ultimate.js";

const FIFTEEN = { rows: 15, cols: 15, inARow: 5 };
const BY_WORK = levelsFor(FIFTEEN).slice(0, -1);
const start = (rules) => Game.start(undefined, undefined, new RulesEngine(rules));
const moveOf = (level, game, random) => new ComputerPlayer(game.turn, level, random).generateMove(game);
const noClock = () => expect.unreachable("It looked at the clock.");

function playOn(from, levelOf, random, plies = Infinity) {
  let game = from;
  while (game.turn && game.moves.length < plies) game = game.play(moveOf(levelOf(game.turn), game, random));
  return game;
}

/** A level's share of the points against another, with sides swapped after each game. */
function score(rules, level, other, games) {
  const random = seeded(7333);
  let points = 0;
  for (let count = 0; count < games; count++) {
    const symbol = "XO"[count % 2];
    const { winner } = playOn(start(rules), (turn) => (turn === symbol ? level : other), random);
    points += winner ? Number(winner.symbol === symbol) : 0.5;
  }
  return points / games;
}

test("a room takes every level on every board, shows 1, 4 and 10 by name, and the computer moves", async () => {
  const ada = await (await serve()).guest();
  const shown = { 1: "easy", 3: "3", 4: "medium", 6: "6", 10: "hard" };
  for (const rules of [{}, FIFTEEN, ULTIMATE]) {
    for (const [level, name] of Object.entries(shown)) {
      const { code, players } = await ada.create({ level, rules, symbol: "O" });
      expect(players.X.level).toBe(name);
      await expect.poll(async () => (await ada.watch(code)).game.moves, { timeout: 20_000 }).toHaveLength(1);
    }
  }
  for (const level of ["0", "11", 5]) expect((await ada.ask({ type: "create", level })).code).toBe("bad_request");
});

test.each([[FIFTEEN], [ULTIMATE]])("on %j each of the quick levels is one step above the last", (rules) => {
  for (let level = 2; level <= 6; level++) {
    const share = score(rules, String(level), String(level - 1), 100);
    expect(share, `level ${level}`).toBeGreaterThanOrEqual(0.6);
    expect(share, `level ${level}`).toBeLessThanOrEqual(0.9);
  }
});

test.each([[FIFTEEN], [ULTIMATE]])("on %j levels 1 to 9 never look at the clock, and vary their games", (rules) => {
  for (const level of BY_WORK) {
    const random = seeded(1);
    const games = Array.from({ length: 3 }, () => playOn(start(rules), () => level, random, 4));
    expect(new Set(games.map(({ board }) => String(board))).size, level).toBeGreaterThan(1);
    expect(games[0].validMoves()).toContainEqual(levelMove(games[0], level, noClock));
  }
});

test("on 15×15 even easy opens in the middle, and keeps beside the play", () => {
  const random = seeded(2);
  const isBeside = (a, b) => Math.abs(a.row - b.row) <= 1 && Math.abs(a.col - b.col) <= 1;
  for (let count = 0; count < 20; count++) {
    const { moves } = playOn(start(FIFTEEN), () => "easy", random);
    for (const [ply, move] of moves.entries()) {
      const earlier = ply === 0 ? [{ row: 7, col: 7 }] : moves.slice(0, ply);
      expect(earlier.some((other) => isBeside(move, other))).toBe(true);
    }
  }
});

test("easy mostly overlooks an open three, and medium blocks it", () => {
  const moves = [7, 8, 9].flatMap((col, at) => [[7, col], ...(at < 2 ? [[8, 6 + 4 * at]] : [])]);
  const [game, random] = [replay(new RulesEngine(FIFTEEN), moves), seeded(3)];
  const blocks = (level) =>
    Array.from({ length: 100 }, () => moveOf(level, game, random)).filter(
      ({ row, col }) => row === 7 && (col === 6 || col === 10),
    ).length;
  expect(blocks("easy")).toBeLessThan(50);
  expect(blocks("medium")).toBe(100);
});

test("hard opens in the centre of 15×15", () => {
  expect(moveOf("hard", start(FIFTEEN))).toEqual({ row: 7, col: 7 });
});

test("with no time left, hard does what level 9 does", () => {
  const means = { random: () => 0, msLeft: () => 0 };
  const late = playOn(start(FIFTEEN), () => "medium", seeded(4), 8);
  for (const { board, turn, engine } of [late, randomGame(1)[10], randomGame(2)[20]]) {
    const [hard, nine] = ["hard", "9"].map((level) => strategyFor(level, engine)(board, turn, engine, means));
    expect(hard).toEqual(nine);
  }
});

test("a search of Ultimate by work gives the same result each time", () => {
  const { board, turn, engine } = randomGame(3)[12];
  expect(bestMove(board, turn, engine, { work: 2000 })).toEqual(bestMove(board, turn, engine, { work: 2000 }));
});
