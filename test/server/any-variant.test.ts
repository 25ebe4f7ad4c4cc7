// The computer and the coach know a 3×3 variant only by its outcome. This one, in which a line loses, is not offered.
import { Game, opposite, RulesEngine } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { judge } from "../../server/computer/analysis.js";
import { strategyFor } from "../../server/computer/strategies.js";
import { cell } from "../support/cells.js";

const engine = new RulesEngine();
const { variant: standard } = new RulesEngine();
engine.rules.variant = "a line loses";
engine.variant.outcome = (...position) => {
  const ending = standard.outcome(...position);
  return ending?.winner ? { ...ending, winner: opposite(ending.winner) } : ending;
};

const start = Game.start(undefined, undefined, engine);
const movesOf = (level, { board, turn }) => strategyFor(level, engine)(board, turn, engine);

const running = new Map();
/** Plain minimax, for the side to move. It also collects every running position. */
function value(game) {
  if (game.isOver) return game.winner ? 1 : 0;
  const key = String(game.board);
  if (!running.has(key))
    running.set(key, { game, best: Math.max(...game.validMoves().map((move) => 0 - value(game.play(move)))) });
  return running.get(key).best;
}
value(start);

test("the game and the engine take the winner from the variant's outcome", () => {
  const game = start.playAll([1, 4, 2, 5, 3].map(cell));
  expect([game.state, game.reason, engine.stateOf(game.board)]).toEqual(["O_WON", "line", "O_WON"]);
  expect([start.reason, start.forfeit("X").reason]).toEqual([null, null]);
});

test("hard keeps the value of every position, and medium loses by its own move only if it must", () => {
  expect(movesOf("hard", start)).toEqual([cell(5)]);
  for (const { game, best } of running.values()) {
    for (const move of movesOf("hard", game)) expect(0 - value(game.play(move))).toBe(best);
    const safe = game.validMoves().filter((move) => !game.play(move).winner);
    expect(movesOf("medium", game)).toEqual(safe.length > 0 ? safe : game.validMoves());
  }
});

test("the coach gives every move its true outcome, and refutes a bad one", () => {
  for (const { game, best } of running.values()) {
    for (const move of game.validMoves()) {
      const { verdict, outcome, refutation = [] } = judge(game, move);
      const next = game.play(move);
      const after = 0 - value(next);
      expect([outcome, verdict === "good"]).toEqual([["loss", "draw", "win"][after + 1], after === best]);
      if (verdict !== "blunder") continue;
      expect(next.playAll(refutation.map(([row, col]) => ({ row, col }))).winner.symbol).toBe(opposite(game.turn));
    }
  }
});
