import { expect, test } from "vitest";
import { isCutOff, isQueuedInTime, judgeTurn, listedEnd, shownEnd } from "../../../server/clocks/deadlines.js";
import { turnOf } from "../../../server/rooms/room.js";
import { ADA, context, opened } from "../../support/rooms.js";

/** Ada's turn runs from 10,000 to 15,000, and she is on node a. */
const { room } = opened("A", { turnSeconds: 5 }, ADA, context(10_000));
const stays = [{ node: "a", player: "ada", from: 0 }];
const outage = (node, from, to, returnMs = 0) => ({ node, from, to, returnMs });
const evidence = (asOf, more = {}) => ({ asOf, outages: [], silences: [], stays, ...more });
const judge = (asOf, more = {}) => judgeTurn(turnOf(room), evidence(asOf, more), asOf);

test("a turn is lost a quarter of a second after its deadline", () => {
  expect(judge(15_249)).toEqual({ checkAt: 15_250 });
  expect(judge(15_250).isLost).toBe(true);
});

test("an outage gives back what it took, and a second or more is announced", () => {
  expect(judge(15_250, { outages: [outage("a", 11_000, 11_500)] })).toEqual({ checkAt: 15_750 });
  expect(judge(15_250, { outages: [outage("a", 11_000, 13_000)] })).toEqual({
    deadline: { turnEndsAt: 15_000, extraMs: 2000 },
    checkAt: 17_250,
  });
});

test("a timeout waits for the player's node to vouch, and for no other", () => {
  expect(judge(16_000, { silences: [outage("a", 14_000, 16_000)] }).isLost).toBeUndefined();
  expect(judge(16_000, { silences: [outage("b", 14_000, 16_000)] }).isLost).toBe(true);
});

test("a room is not put off past a deadline that is still to come, since a move would leave it there", () => {
  expect(judge(12_000, { outages: [outage("a", 10_500, 11_000, 7000)] }).checkAt).toBe(15_250);
  expect(isQueuedInTime(room.turnEndsAt, 18_000, 13_000)).toBe(true);
  expect(isQueuedInTime(room.turnEndsAt, 21_000, 16_000)).toBe(false);
});

test("a turn that starts in the future starts again now", () => {
  expect(judge(1000)).toEqual({ deadline: { turnEndsAt: 6000 }, checkAt: 6250 });
});

test("the deadline that is shown counts an absent player as back, and in a list only the store's outages", () => {
  expect(shownEnd(turnOf(room), [outage(null, 11_000, 12_000, 7000)], [], 13_000)).toBe(17_500);
  expect(listedEnd(turnOf(room), [outage("a", 10_000, 11_000), outage(null, 11_000, 13_000, 7000)])).toBe(17_000);
});

test("a player is cut off while their node is silent", () => {
  const isCutOffBy = (node) => isCutOff("ada", evidence(9000, { silences: [outage(node, 8000, 9000)] }));
  expect(["a", "b"].map(isCutOffBy)).toEqual([true, false]);
});
