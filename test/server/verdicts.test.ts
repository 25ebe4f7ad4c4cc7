import { Game, RulesEngine } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { judge, review } from "../../server/computer/analysis.js";
import { cell, seeded } from "../support/cells.js";

const start = (rules) => Game.start(undefined, undefined, new RulesEngine(rules));
const moves = (pairs) => pairs.map(([row, col]) => ({ row, col }));
const keyOf = (game) => game.board.toRows().join();
const winsAtOnce = (game) => game.validMoves().filter((move) => game.play(move).winner);

const values = new Map();
/** Plain minimax, for the side to move. */
function value(game) {
  if (game.isOver) return game.winner ? -1 : 0;
  const key = keyOf(game);
  if (!values.has(key)) values.set(key, Math.max(...game.validMoves().map((move) => 0 - value(game.play(move)))));
  return values.get(key);
}

/** Whether a symbol would complete a line of a standard game at a cell. */
const completes = ({ engine, board }, move, symbol) => engine.checkWin(board.applyMove(move, symbol), symbol);

function isFork(game, move) {
  const next = game.play(move);
  const threats = next.validMoves().filter((each) => completes(next, each, game.turn));
  return threats.length > 1 && winsAtOnce(next).length === 0;
}

/** The reason that a naive model gives. */
function expectedWhy(game, move) {
  const next = game.play(move);
  const [before, after] = [value(game), 0 - value(next)];
  const ignoresThreat = winsAtOnce(next).length > 0 && !completes(game, move, next.turn);
  if (before === after) return ignoresThreat ? "missed_block" : undefined;
  if (after === 0 || winsAtOnce(game).length > 0) return "missed_win";
  if (ignoresThreat) return "missed_block";
  return next.validMoves().some((reply) => isFork(next, reply)) ? "allows_fork" : "allows_forced_win";
}

/** Checks a verdict against the model, and that every reply to the winner's moves in its refutation still loses. */
function check(game, move, { outcome, chance, why, refutation }) {
  let next = game.play(move);
  expect(chance).toBe((1 + (game.turn === "X" ? -1 : 1) * value(next)) / 2);
  expect([outcome, why]).toEqual([["win", "draw", "loss"][value(next) + 1], expectedWhy(game, move)]);
  expect(refutation !== undefined).toBe(why !== undefined && outcome === "loss");
  if (!refutation) return;
  if (why === "allows_fork") expect(isFork(next, moves(refutation)[0])).toBe(true);
  for (const each of moves(refutation)) {
    expect(value(next)).toBe(next.turn === game.turn ? -1 : 1);
    next = next.play(each);
  }
  expect(next.winner.symbol).not.toBe(game.turn);
}

function randomGame(rules, random) {
  let game = start(rules);
  while (!game.isOver) {
    const valid = game.validMoves();
    game = game.play(valid[Math.floor(random() * valid.length)]);
  }
  return game;
}

test("on 3×3 every move of every position has the outcome, the reason and the refutation of a naive model", () => {
  const [games, whys] = [new Map([["", start()]]), new Set()];
  for (const game of games.values()) {
    for (const move of game.validMoves()) {
      const verdict = judge(game, move);
      check(game, move, verdict);
      whys.add(verdict.why);
      const next = game.play(move);
      if (games.has(keyOf(next))) continue;
      games.set(keyOf(next), next);
      expect(review(next).verdicts.at(-1)).toEqual(verdict);
    }
  }
  expect([games.size, whys.size]).toEqual([5478, 5]);
}, 60_000);

test("so do the reviews of games on 3×4, where the search replaces the solver", () => {
  const [rules, random] = [{ rows: 3, cols: 4 }, seeded(2)];
  for (let i = 0; i < 30; i++) {
    const whole = randomGame(rules, random);
    const { verdicts, turningPoint } = review(whole);
    const games = whole.moves.map((_, ply) => start(rules).playAll(whole.moves.slice(0, ply)));
    for (const [ply, game] of games.entries()) check(game, whole.moves[ply], verdicts[ply]);
    const lastChance = games.findLast((game) => whole.winner && game.turn !== whole.winner.symbol && value(game) >= 0);
    expect(turningPoint).toBe(lastChance?.moves.length);
  }
}, 60_000);

test("a move that ignores a threat in a lost game is named, and one that blocks one threat of two is not", () => {
  const lost = start().playAll([2, 1, 8, 5].map(cell));
  expect(judge(lost, cell(4))).toEqual({
    verdict: "good",
    exact: true,
    outcome: "loss",
    chance: 0,
    why: "missed_block",
    refutation: [[2, 2]],
  });
  const forked = lost.playAll([9, 7].map(cell));
  expect(judge(forked, cell(4))).toEqual({ verdict: "good", exact: true, outcome: "loss", chance: 0 });
});

test.each([[{ rows: 9, cols: 9 }], [{ variant: "ultimate" }]])(
  "on %j what is said is true, a won game has a turning point, and a better move is better",
  (rules) => {
    const [random, whys] = [seeded(3), new Set()];
    for (let i = 0; i < 2; i++) {
      const whole = randomGame(rules, random);
      let game = start(rules);
      const { verdicts, turningPoint } = review(whole);
      expect(turningPoint !== undefined).toBe(whole.winner !== null);
      for (const [ply, { why, outcome, chance, better, refutation }] of verdicts.entries()) {
        const next = game.play(whole.moves[ply]);
        if (outcome === "unknown") expect(Math.abs(chance - 0.5)).toBeLessThan(0.5);
        if (ply === turningPoint) {
          const sign = whole.winner.symbol === "X" ? -1 : 1;
          expect(game.turn).not.toBe(whole.winner.symbol);
          expect(sign * judge(game, moves([better])[0]).chance).toBeGreaterThan(sign * chance);
        }
        if (next.winner) expect(outcome).toBe("win");
        if (refutation) expect(next.playAll(moves(refutation)).winner.symbol).toBe(next.turn);
        if (why === "missed_block") {
          expect(refutation).toHaveLength(1);
          if (rules.variant)
            expect(game.validMoves().some((move) => winsAtOnce(game.play(move)).length === 0)).toBe(true);
        }
        if (why === "allows_fork") expect(isFork(next, moves(refutation)[0])).toBe(true);
        whys.add(why);
        game = next;
      }
    }
    expect(whys).toContain("missed_block");
  },
  60_000,
);

test("the turning point is the last move that is proved to lose a game in which there was still a chance", () => {
  const cells = "g10 g11 f11 h9 f9 g9 e10 f10 d12 h8 i7 g8 g12 i14 d9 h13 c8".split(" ");
  const played = cells.map((name) => ({ row: Number(name.slice(1)) - 1, col: name.charCodeAt(0) - 97 }));
  const { verdicts, turningPoint } = review(start({ rows: 15, cols: 15 }).playAll(played));
  expect(turningPoint).toBe(verdicts.findLastIndex(({ verdict }, ply) => ply % 2 === 1 && verdict === "blunder"));
}, 30_000);
