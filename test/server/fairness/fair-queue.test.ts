import { expect, test } from "vitest";
import { Account, AccountGroup, FairQueue } from "../../../server/support/fair-queue.js";

const alone = () => new Account(new AccountGroup());

/** Queues so many items, each of which is a name and its cost. */
function add(queue, account, name, count, cost = 1) {
  for (let i = 0; i < count; i++) queue.add(account, { name, cost });
}

/** The names of the next items served, as one string. */
function serve(queue, count) {
  const next = () => {
    const { account, item } = queue.take();
    account.charge(item.cost);
    return item.name;
  };
  return Array.from({ length: count }, next).join("");
}

test("work is shared by what it costs, not by how many items it is", () => {
  const queue = new FairQueue();
  add(queue, alone(), "H", 10, 4);
  add(queue, alone(), "l", 10);
  expect(serve(queue, 10)).toBe("HllllHllll");
});

test("an address gets one share however many connections it has, and they take turns within it", () => {
  const [queue, crowd] = [new FairQueue(), new AccountGroup()];
  for (const name of "ABC") add(queue, new Account(crowd), name, 5);
  add(queue, alone(), "x", 10);
  expect(serve(queue, 12)).toBe("AxBxCxAxBxCx");
});

test("a newcomer goes next, but has saved nothing up by being idle", () => {
  const queue = new FairQueue();
  add(queue, alone(), "A", 100);
  serve(queue, 50);
  add(queue, alone(), "b", 50);
  expect(serve(queue, 6)).toBe("bAbAbA");
});

test("what was used while nobody waited is not held against an account", () => {
  const [queue, regular] = [new FairQueue(), alone()];
  for (let i = 0; i < 1000; i++) {
    queue.bypass(regular);
    regular.charge(1);
  }
  add(queue, alone(), "n", 10);
  add(queue, regular, "R", 10);
  expect(serve(queue, 4)).toBe("nRnR");
});
