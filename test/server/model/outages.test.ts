import { expect, test } from "vitest";
import { endStaysOfDead, extendedEnd, outagesSince, pausesOf, updateStays } from "../../../server/clocks/outages.js";
import { addOutage } from "../../../server/store/peers.js";

const stay = (node, from, to?) => ({ node, player: "ada", from, to });
const outage = (node, from, to, returnMs = 0) => ({ node, from, to, returnMs });
const period = (from, to) => ({ from, to });

test("pauses put an end off by the time that they cover, counted once, and only if they begin before it", () => {
  expect(extendedEnd(100, 200, [period(50, 120), period(110, 130), period(220, 240), period(250, 900)])).toBe(250);
});

test("a node's outage counts for those who were on it, or may have been, and the store's for everybody", () => {
  const outages = [outage("a", 100, 200), outage("b", 300, 400), outage(null, 500, 600)];
  expect(pausesOf(0, [stay("a", 0)], outages)).toEqual([period(100, 200), period(500, 600)]);
  expect(pausesOf(0, [stay("a", 0, 50)], outages)).toEqual([period(500, 600)]);
  expect(pausesOf(0, [], outages)).toHaveLength(3);
  expect(pausesOf(0, [stay("c", 250)], outages)).toEqual([period(100, 200), period(500, 600)]);
});

test.each([
  ["stays connected has time to resend", [stay("a", 0)], 3500],
  ["comes back has half a second from then", [stay("a", 0, 2100), stay("a", 9000)], 9500],
  ["moves to another node need not wait for its end", [stay("a", 0), stay("b", 1200)], 1700],
  ["leaves has 15 s to find a node that serves", [stay("a", 0, 2100)], 17_000],
])("after an outage in mid-turn, a player who %s", (_, stays, to) => {
  expect(pausesOf(0, stays, [outage("a", 1000, 2000, 1500)])).toEqual([period(1000, to)]);
});

test("an outage that ended before the turn counts only for a player who is still away", () => {
  const outages = [outage(null, 1000, 2000, 7000)];
  expect(pausesOf(3000, [stay("a", 0)], outages)).toEqual([]);
  expect(pausesOf(3000, [stay("a", 0, 2100), stay("a", 2900)], outages)).toEqual([]);
  expect(pausesOf(3000, [stay("a", 0, 2100)], outages)).toEqual([period(1000, 9000)]);
});

test("a sick node's later outages do not count for a player who has moved to another", () => {
  const outages = [outage("a", 1000, 2000, 1500), outage("a", 5000, 6000, 1500)];
  expect(pausesOf(3000, [stay("a", 0), stay("b", 1500)], outages)).toEqual([]);
});

test("a step of the store's clock does not use up the time for coming back", () => {
  const outages = [outage(null, 0, 1000, 7000), outage(null, 2000, 3_602_000)];
  expect(pausesOf(3_603_000, [], outages)).toEqual([period(0, 3_608_000)]);
  expect(outagesSince(3_700_000, outages)).toEqual([]);
});

test("a dead node's open stays end with its last outage", () => {
  const ended = endStaysOfDead([stay("a", 0), stay("b", 0)], ["b"], [outage("a", 10, 20), outage("a", 30, 40)]);
  expect(ended).toEqual([stay("a", 0, 40), stay("b", 0)]);
});

test("a stay lasts while its player is present, each arrival starts another, and the first and the latest eight are kept", () => {
  const arrival = { node: "a", present: ["ada"], arrived: "ada" };
  expect(updateStays([stay("a", 0)], { node: "a", present: ["ada"] }, 5)).toEqual([stay("a", 0)]);
  expect(updateStays([stay("a", 0)], { node: "a", present: [] }, 5)).toEqual([stay("a", 0, 5)]);
  expect(updateStays([stay("a", 0)], arrival, 5)).toEqual([stay("a", 0, 5), stay("a", 5)]);
  let stays = [];
  for (let time = 1; time <= 10; time++) stays = updateStays(stays, arrival, time);
  expect(stays.map(({ from }) => from)).toEqual([1, 3, 4, 5, 6, 7, 8, 9, 10]);
});

test("a player who has left a node has 45 s to return if another node may hold them up", () => {
  const outages = [outage("a", 1000, 2000, 1500), outage("b", 5000, 9000, 0)];
  expect(pausesOf(0, [stay("a", 0, 2100)], outages)).toEqual([{ from: 1000, to: 47_000 }]);
});

test("a fault that is reported at every check-in stays one outage, however long it lasts", () => {
  let outages = [outage("b", 0, 100, 1500), outage("a", 0, 100, 0)];
  for (let at = 0; at < 600_000; at += 600) outages = addOutage(outages, outage("a", at, at + 100, 1500));
  expect(addOutage(outages, outage("a", 700_000, 700_100, 1500))).toEqual([
    outage("b", 0, 100, 1500),
    outage("a", 0, 100, 0),
    outage("a", 0, 599_500, 1500),
    outage("a", 700_000, 700_100, 1500),
  ]);
});

test("arriving again and again does not make another node's outage count", () => {
  let stays = [];
  for (let now = 0; now < 5000; now += 50)
    stays = updateStays(stays, { node: "a", present: ["ada"], arrived: "ada" }, now);
  expect(stays.length).toBeLessThan(10);
  expect(pausesOf(0, stays, [outage("b", 1000, 9000, 7000)])).toEqual([]);
});
