import { expect, test } from "vitest";
import { RequestError } from "../../client/api/errors.js";
import { backoffMs, retryDelayMs, shouldChangeNode } from "../../client/api/retry-policy.js";

const STORE_DOWN = new RequestError("unavailable", "", 500, true);
const FULL = new RequestError("unavailable", "", 500);
const LIMITED = new RequestError("rate_limited", "", 500);

test("waits between tries grow, are capped, and are spread", () => {
  expect([0, 11, 12, 13, 50].map((attempt) => backoffMs(attempt, () => 1))).toEqual([100, 100, 200, 400, 5000]);
  expect(backoffMs(50, () => 0)).toBe(2500);
});

test("a resend waits at least as long as the server asked, and a refusal that names no time is final", () => {
  expect([0, 1].map((chance) => retryDelayMs("move", LIMITED, 0, () => chance))).toEqual([500, 625]);
  expect(retryDelayMs("move", new RequestError("stale", ""), 0)).toBeUndefined();
});

test.each([
  ["move", LIMITED],
  ["create", FULL],
  ["hint", FULL],
  ["review", STORE_DOWN],
])("a refused %s is given up after 30 s", (type, refusal) => {
  expect([30_000, 30_001].map((ms) => retryDelayMs(type, refusal, ms, () => 0))).toEqual([500, undefined]);
});

test("a limit that lifts only after those 30 s is reported at once", () => {
  expect(retryDelayMs("rematch", new RequestError("rate_limited", "", 30_001), 0)).toBeUndefined();
});

test.each(["hello", "move", "resign", "undo"])("%s waits for a store for as long as it takes", (type) => {
  expect(retryDelayMs(type, STORE_DOWN, 86_400_000, () => 0)).toBe(500);
});

test("only a store that stays down is a reason to try another node", () => {
  const verdicts = [
    shouldChangeNode("move", STORE_DOWN, 1500),
    shouldChangeNode("move", STORE_DOWN, 1501),
    shouldChangeNode("move", FULL, 1e6),
  ];
  expect(verdicts).toEqual([false, true, false]);
});

test("a hello that finds the store down tries another node at once", () => {
  expect([STORE_DOWN, FULL, LIMITED].map((refusal) => shouldChangeNode("hello", refusal, 0))).toEqual([
    true,
    false,
    false,
  ]);
});
