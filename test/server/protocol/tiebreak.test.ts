import { GameState, RulesEngine, replay, rulesKey, smallBoards } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { judge } from "../../../server/computer/analysis.js";
import { act } from "../../support/entrants.js";
import { serve } from "../../support/server.js";
import { findPosition, pairsOf, randomGame, ULTIMATE } from "../../support/ultimate.js";

const BY_BOARDS = { ...ULTIMATE, tiebreak: "boards" };
const ENGINE = new RulesEngine(BY_BOARDS);

const boardsOf = ({ board }, symbol) => smallBoards(board).join("").split(symbol).length - 1;
const leadOf = (game) => boardsOf(game, "X") - boardsOf(game, "O");

/** 1, 0 or -1 for a symbol, by trying every line of play with the rules alone. */
function bestResult(game, symbol) {
  if (game.isOver) return game.winner ? (game.winner.symbol === symbol ? 1 : -1) : 0;
  const results = game.validMoves().map((move) => bestResult(game.play(move), symbol));
  return game.turn === symbol ? Math.max(...results) : Math.min(...results);
}

test("it decides a game that has no line and unequal boards, and no other", () => {
  const reasons = new Set();
  for (let seed = 1; seed <= 60; seed++) {
    const plain = randomGame(seed).at(-1);
    const { state, reason, board } = replay(ENGINE, pairsOf(plain));
    const byBoards = [leadOf(plain) > 0 ? GameState.X_WON : GameState.O_WON, "boards"];
    expect([state, reason]).toEqual(plain.winner || leadOf(plain) === 0 ? [plain.state, plain.reason] : byBoards);
    expect(ENGINE.stateOf(board)).toBe(state);
    reasons.add(reason);
  }
  expect(reasons).toEqual(new Set(["line", "full", "boards"]));
});

test("the library keeps the keys of other rules, and refuses it on other boards", () => {
  expect([new RulesEngine(ULTIMATE).rules, ENGINE.rules].map(rulesKey)).toEqual([
    "9x9:3:ultimate",
    "9x9:3:ultimate:boards",
  ]);
  expect(() => new RulesEngine({ tiebreak: "boards" })).toThrow("Only Ultimate");
  expect(() => new RulesEngine({ ...ULTIMATE, tiebreak: "cells" })).toThrow('no tiebreak "cells"');
});

test("what the coach proves of a game's last moves is what trying every move shows", () => {
  const outcomes = new Set();
  const drawn = Array.from({ length: 60 }, (_, seed) => randomGame(seed + 1).at(-1)).filter(({ winner }) => !winner);
  for (const [at, plain] of drawn.entries()) {
    const game = replay(ENGINE, pairsOf(plain).slice(0, -1 - (at % 3)));
    for (const move of game.validMoves()) {
      const { outcome, refutation } = judge(game, move);
      expect(outcome).toBe(["loss", "draw", "win"][bestResult(game.play(move), game.turn) + 1]);
      if (refutation)
        expect(replay(ENGINE, [...pairsOf(game.play(move)), ...refutation]).winner.symbol).not.toBe(game.turn);
      outcomes.add(outcome);
    }
  }
  expect(outcomes).toEqual(new Set(["win", "draw", "loss"]));
});

test("a room's game is won on boards, and is archived so", async () => {
  const moves = pairsOf(findPosition((game) => game.state === GameState.DRAW && leadOf(game) < 0));
  const [row, col] = moves.at(-1);
  const ada = await (await serve()).guest();
  const { code } = await ada.create({ opponent: "local", rules: BY_BOARDS, opening: moves.slice(0, -1) });
  const ending = { state: "O_WON", reason: "boards" };
  expect((await ada.room({ type: "move", room: code, row, col })).game).toMatchObject(ending);
  expect((await ada.ask({ type: "history" })).games).toMatchObject([{ ...ending, rules: BY_BOARDS }]);
  expect(await ada.ask({ type: "create", rules: { tiebreak: "boards" } })).toMatchObject({
    code: "bad_request",
    message: expect.stringContaining('"rules.tiebreak"'),
  });
});

test("a quick match pairs only those who agree on it, and a tournament's rooms have it", async () => {
  const server = await serve();
  const [ada, grace, alan] = await Promise.all(["Ada", "Grace", "Alan"].map((name) => server.player(name)));
  const waiting = await ada.create({ opponent: "anyone", rules: BY_BOARDS });
  expect((await grace.create({ opponent: "anyone", rules: ULTIMATE })).code).not.toBe(waiting.code);
  expect((await alan.create({ opponent: "anyone", rules: BY_BOARDS })).code).toBe(waiting.code);

  const { code } = await act(ada, "create", undefined, { rules: BY_BOARDS, openings: "balanced" });
  for (const peer of [ada, alan]) await act(peer, "enter", code);
  const { playing, openings } = await act(ada, "start", code);
  const { rules, game } = await ada.watch(playing[0].room);
  expect([openings, rules.tiebreak, game.moves.length]).toEqual(["balanced", "boards", 4]);
});
