import { expect, test } from "vitest";
import { SearchQueue } from "../../../server/computer/search-pool.js";

const ADA = { address: "home", playerId: "ada" };

function holding(owners) {
  const queue = new SearchQueue();
  const searches = owners.map((owner) => ({ owner }));
  for (const search of searches) queue.add(search);
  return { queue, searches };
}

test.each([
  ["one player at another address", () => ({ address: "away", playerId: "heavy" })],
  ["one player at the same address", () => ({ address: "home", playerId: "heavy" })],
  ["64 players at one address", (i) => ({ address: "away", playerId: `heavy ${i % 64}` })],
  ["64 players whose searches the sweep restarted", (i) => ({ address: undefined, playerId: `heavy ${i % 64}` })],
])("beside 128 searches of %s, a newcomer has a place, half of the pool and the next turn", (_, ownerOf) => {
  const { queue, searches } = holding(Array.from({ length: 128 }, (_, i) => ownerOf(i)));
  const running = queue.startNext();
  expect(queue.lessDeservingThan(ownerOf(1))).toBeUndefined();
  expect(queue.lessDeservingThan(ADA)).toBe(searches.at(-1));
  queue.add({ owner: ADA });
  expect([queue.partsFor(ADA), queue.partsFor(ownerOf(1))]).toEqual([2, 256]);
  queue.remove(running, 20);
  expect(queue.startNext().owner).toBe(ADA);
});

test("asking for one long search after another gains nothing over a class with short ones", () => {
  const { queue } = holding([ADA, ...Array.from({ length: 30 }, (_, i) => ({ address: "class", playerId: `${i}` }))]);
  queue.remove(queue.startNext(), 400);
  queue.add({ owner: ADA });
  let ahead = 0;
  for (let next = queue.startNext(); next.owner !== ADA; next = queue.startNext(), ahead++) queue.remove(next, 20);
  expect(ahead).toBe(20);
});

test("a search that lost its place never starts", () => {
  const { queue, searches } = holding([ADA, ADA]);
  queue.remove(searches[0], 0);
  expect(queue.startNext()).toBe(searches[1]);
  expect([queue.startNext(), queue.size]).toEqual([undefined, 1]);
});
