import { expect, test } from "vitest";
import {
  hasHealthyPeer,
  outagesAtStart,
  outagesIn,
  outagesOfDeadNodes,
  silencesUntil,
} from "../../../server/clocks/check-ins.js";

const peer = (aliveAt, isConnected = true) => ({ id: "b", aliveAt, isConnected });
const outage = (node, from, to, returnMs) => ({ node, from, to, returnMs });
const state = (gameTime, others = [], storeAliveAt = gameTime - 100) => ({ gameTime, others, storeAliveAt });
const interval = (elapsedMs, trouble = "none") => ({ from: 0, pauseMs: 100, elapsedMs, trouble });

test("a start ends an outage of the store, unless another node was serving", () => {
  expect(outagesAtStart(state(9000, [], 1000))).toEqual([outage(null, 1000, 9000, 7000)]);
  expect(outagesAtStart(state(9000, [peer(8900, false)]))).toEqual([outage(null, 8900, 9000, 7000)]);
  expect(outagesAtStart(state(9000, [peer(8900)]))).toEqual([]);
});

test.each([
  [250, "none", []],
  [600, "none", [outage("a", 250, 600, 0)]],
  [6000, "none", [outage("a", 250, 6000, 7000)]],
  [100, "failure", [outage("a", 0, 100, 1500)]],
  [100, "disconnection", [outage("a", 0, 100, 7000)]],
])("a check-in after %i ms, with trouble: %s", (ms, trouble, outages) => {
  expect(outagesIn(interval(ms, trouble), "a", state(ms, [peer(ms)]), [])).toEqual(outages);
});

test("a lone node's outage is the store's, and is its own too if there have been other nodes", () => {
  const nodesOf = (known) => outagesIn(interval(600), "a", state(600), known).map(({ node }) => node);
  expect(nodesOf([])).toEqual([null]);
  expect(nodesOf([outage("b", -20, -10, 0)])).toEqual(["a", null]);
});

test("a step forward of the store's clock is an outage from which nobody has to return", () => {
  expect(outagesIn(interval(100), "a", state(60_000, [peer(0)], 0), [])).toEqual([
    outage("a", 250, 60_000, 0),
    outage(null, 0, 60_000, 0),
  ]);
  expect(outagesIn(interval(100), "a", state(1000, [peer(0)], 0), [])).toContainEqual(outage(null, 0, 1000, 0));
});

test("a node is dead after 5 s without a connection or 20 s with one, not counting the store's outages", () => {
  expect(outagesOfDeadNodes(state(5001, [peer(0, false)]), [])).toEqual([outage("b", 0, 5000, 7000)]);
  expect(outagesOfDeadNodes(state(20_000, [peer(0)]), [])).toEqual([]);
  expect(outagesOfDeadNodes(state(20_001, [peer(0)]), [])).toEqual([outage("b", 0, 20_000, 45_000)]);
  expect(outagesOfDeadNodes(state(60_000, [peer(0)]), [outage(null, 0, 60_000, 0)])).toEqual([]);
});

test("a node is silent from the last time that it vouched for", () => {
  expect(silencesUntil(900, state(1000, [peer(300)]))).toEqual([outage("b", 300, 900, 0)]);
  expect(silencesUntil(900, state(1000, [peer(900)]))).toEqual([]);
});

test("a healthy peer is connected, and has vouched lately", () => {
  const peers = [peer(900), peer(900, false), peer(300)];
  expect(peers.map((other) => hasHealthyPeer(state(1000, [other])))).toEqual([true, false, false]);
});
