import { expect, test } from "vitest";
import { Heartbeat } from "../../../server/gateway/gateway.js";
import { ManualClock } from "../../support/clock.js";

const PERIOD_MS = 25_000;

/** So many connections, each of which notes when it is pinged. */
function connected(count) {
  const clock = new ManualClock();
  const heartbeat = new Heartbeat(clock, PERIOD_MS);
  const connections = Array.from({ length: count }, () => {
    const pingedAt = [];
    return { pingedAt, heartbeat: () => pingedAt.push(clock.monotonic()) };
  });
  for (const connection of connections) heartbeat.add(connection);
  const period = () => {
    heartbeat.startPeriod();
    return clock.advance(PERIOD_MS);
  };
  return { clock, heartbeat, connections, period };
}

test("19,000 connections are each pinged once a period, at most 250 at a time", async () => {
  const { connections, period } = connected(19_000);
  await period();
  const counts = new Map();
  for (const { pingedAt } of connections) counts.set(pingedAt[0], (counts.get(pingedAt[0]) ?? 0) + 1);
  expect(connections.every(({ pingedAt }) => pingedAt.length === 1)).toBe(true);
  expect(Math.max(...counts.values())).toBe(250);
  expect(Math.max(...counts.keys())).toBeGreaterThan(0.9 * PERIOD_MS);
});

test("a connection has a whole period to answer, however many others leave", async () => {
  const { heartbeat, connections, period } = connected(19_000);
  await period();
  const { pingedAt } = connections.pop();
  for (const connection of connections) heartbeat.delete(connection);
  await period();
  expect(pingedAt[1] - pingedAt[0]).toBe(PERIOD_MS);
  expect(connections.every((each) => each.pingedAt.length === 1)).toBe(true);
});

test("stopping cancels the batches that are still to come", async () => {
  const { clock, heartbeat, connections } = connected(1000);
  heartbeat.startPeriod();
  heartbeat.stop();
  await clock.advance(PERIOD_MS);
  expect(connections.filter(({ pingedAt }) => pingedAt.length > 0)).toHaveLength(250);
});
