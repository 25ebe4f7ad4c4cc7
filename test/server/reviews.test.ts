import { RulesEngine } from "@tictactoe/shared/rules";
import { expect, onTestFinished, test } from "vitest";
import { SearchPool } from "../../server/computer/search-pool.js";

const ENGINE = new RulesEngine({ variant: "ultimate" });
const MOVES = [
  [4, 4],
  [3, 3],
];
const OWNER = { address: "a", playerId: "ada" };

function newPool(maxSearches) {
  const pool = new SearchPool({ searchThreads: 1, maxSearches }, expect.unreachable);
  onTestFinished(() => pool.close());
  return pool;
}

test("a review is the same on any node, and one that is repeated or awaited already takes no search", async () => {
  const [pool, other] = [newPool(2), newPool(8)];
  const ask = (from) => from.run("review", ENGINE, MOVES, OWNER);
  const [first, second] = await Promise.all([ask(pool), ask(pool)]);
  expect(second).toBe(first);
  expect(await ask(pool)).toBe(first);
  const [, elsewhere] = await Promise.all([other.run("judge", ENGINE, MOVES, OWNER), ask(other)]);
  expect(elsewhere).toEqual(first);
}, 30_000);

test("a verdict that was turned away is searched for when it is asked for again", async () => {
  const pool = newPool(2);
  const ask = (moves) => pool.run("judge", ENGINE, moves, OWNER);
  const running = ask(MOVES.slice(0, 1));
  await expect(ask(MOVES)).rejects.toMatchObject({ code: "unavailable" });
  await running;
  expect(await ask(MOVES)).toMatchObject({ exact: false, outcome: "unknown" });
}, 30_000);
