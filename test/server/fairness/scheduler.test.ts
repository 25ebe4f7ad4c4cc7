import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { PagedReads, rowsFor, Scheduler } from "../../../server/gateway/scheduler.js";
import { Account, AccountGroup } from "../../../server/support/fair-queue.js";
import { ManualClock } from "../../support/clock.js";

/** `work` does requests that each cost `ms`, all of it after an await, and notes its name for each. */
function newScheduler() {
  const clock = new ManualClock();
  const scheduler = new Scheduler(clock);
  const done = [];
  const work = async (name, requests, ms, group = new AccountGroup()) => {
    const account = new Account(group);
    for (let i = 0; i < requests; i++) {
      await scheduler.turn(account);
      await Promise.resolve();
      clock.jump(ms);
      done.push(name);
      scheduler.finished(account);
    }
  };
  return { scheduler, done, work };
}

test("while nobody waits, work starts at once", () => {
  const { scheduler } = newScheduler();
  const turns = Array.from({ length: 100 }, () => scheduler.turn(new Account(new AccountGroup())));
  expect(turns).toEqual(Array(100).fill(undefined));
});

test("the event loop turns between costly requests", async () => {
  const { done, work } = newScheduler();
  const working = work("heavy", 12, 100);
  const counts = [0];
  while (done.length < 12) counts.push(await nextTurn().then(() => done.length));
  await working;
  expect(Math.max(...counts.slice(1).map((count, i) => count - counts[i]))).toBe(1);
});

test("a bystander goes ahead of an address's 64 busy connections", async () => {
  const { done, work } = newScheduler();
  const crowd = new AccountGroup();
  const working = [work("heavy", 3, 5, crowd)];
  await nextTurn();
  while (working.length < 64) working.push(work("heavy", 3, 5, crowd));
  await nextTurn();
  const before = done.length;
  await Promise.all([work("bystander", 1, 0.1), ...working]);
  expect(done.indexOf("bystander")).toBe(before);
  expect(done).toHaveLength(64 * 3 + 1);
});

test("an address reads two full pages at once, in order, and a failed read frees its place", async () => {
  const reads = new PagedReads();
  const started = [];
  let [reading, most] = [0, 0];
  const read = async (index) => {
    started.push(index);
    most = Math.max(most, ++reading);
    await nextTurn();
    reading--;
    throw new Error("The store is down.");
  };
  const indexes = [...Array(64).keys()];
  await Promise.allSettled(indexes.map((index) => reads.run(100, () => read(index))));
  expect([most, started]).toEqual([2, indexes]);
});

test("a move counts towards its address's reads only if its room must be loaded", () => {
  const move = { type: "move", room: "ABCDEF", row: 0, col: 0 };
  expect([rowsFor(move, new Set(["ABCDEF"])), rowsFor(move, new Set())]).toEqual([0, 25]);
});
