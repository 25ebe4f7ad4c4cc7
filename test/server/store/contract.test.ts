// What every store promises. The `redis` project runs this again on Redis.
import { expect, onTestFinished, test } from "vitest";
import { SILENT } from "../../../server/log.js";
import * as changes from "../../../server/rooms/changes.js";
import { thisMoment } from "../../../server/rooms/moment.js";
import { matchKey } from "../../../server/rooms/room.js";
import { Snapshot } from "../../../server/rooms/snapshot.js";
import { openStore } from "../../../server/store/open-store.js";
import { seeded } from "../../support/cells.js";
import { newStore } from "../../support/server.js";

const [ADA, GRACE] = [
  { id: "ada", name: 'Ada "the" 伯爵 \\' },
  { id: "grace", name: "Grace" },
];
const codes = (snapshots) => snapshots.map(({ room }) => room.code);
const next = (room) => new Snapshot({ ...room, version: room.version + 1, updatedAt: thisMoment().now });
const opened = (code, request = {}, player = ADA) =>
  next(changes.open(code, player, { opponent: "local", ...request }, thisMoment()));
const moved = ({ room }, col = 0) => next(changes.move(room, ADA, { row: 0, col }, thisMoment()));
const resigned = ({ room }) => next(changes.resign(room, ADA, {}, thisMoment()));

async function open(place = newStore()) {
  const store = await openStore({ store: place, sync: "normal" }, SILENT);
  onTestFinished(() => store.close());
  const write = async (before, after, checkBy) => {
    expect(await store.save(before?.room, after, checkBy)).toBe(true);
    return after;
  };
  return {
    store,
    add: (snapshot, checkBy = 100) => write(undefined, snapshot, checkBy),
    change: (before, how, checkBy) => write(before, how(before), checkBy),
  };
}

test("a room comes back as it was saved, after the store is closed with the write in hand", async () => {
  const place = newStore();
  const { store, add } = await open(place);
  const first = await add(opened("A", { turnSeconds: 5 }));
  const second = moved(first);
  const [saved] = await Promise.all([store.save(first.room, second), store.close()]);
  expect(saved).toBe(true);
  const again = (await open(place)).store;
  expect((await again.load("A")).toStored()).toBe(second.toStored());
  expect([await again.load("B"), await again.countRooms()]).toEqual([undefined, 1]);
});

test("of several writes for one version exactly one counts, and the losers leave no trace", async () => {
  const { store, add } = await open();
  const first = await add(opened("A"));
  const rivals = [moved(first, 1), moved(first, 2), resigned(first)];
  expect(await Promise.all(rivals.map((rival) => store.save(first.room, rival, 1)))).toEqual([true, false, false]);
  expect((await store.load("A")).toStored()).toBe(rivals[0].toStored());
  expect(await store.findGame(first.room.gameId)).toBeUndefined();
  expect(await store.save(undefined, opened("A"), 1)).toBe(false);
  expect(await store.remove(first.room, "expired")).toBe(false);
  expect(await store.countRooms()).toBe(1);
});

test("a removed room leaves every index and cannot be written, but its games stay", async () => {
  const { store, add, change } = await open();
  const ended = await change(await add(opened("A")), resigned);
  const again = await change(ended, ({ room }) => next(changes.rematch(room, ADA, {}, thisMoment())));
  expect(await store.remove(again.room, "expired")).toBe(true);
  expect(await store.save(again.room, moved(again))).toBe(false);
  await store.postpone(again.room, 1);
  const left = [store.list(9), store.roomsOf("ada", 9), store.due(1000, 9), store.countRooms()];
  expect(await Promise.all(left)).toEqual([[], [], [], 0]);
  expect((await store.findGame(ended.room.gameId)).toStored()).toBe(ended.toStored());
});

test("the lobby has running games first, then the latest; a player's rooms are the unfinished ones", async () => {
  const { store, add, change } = await open();
  const [a, , c] = [await add(opened("A")), await add(opened("B")), await add(opened("C"))];
  await add(opened("PRIVATE", { private: true }));
  await add(opened("WAITING", { opponent: "friend" }));
  await change(a, moved);
  await change(c, resigned);
  expect(codes(await store.list(9))).toEqual(["A", "B", "C"]);
  expect(codes(await store.list(2))).toEqual(["A", "B"]);
  expect(codes(await store.roomsOf("ada", 9))).toEqual(["A", "WAITING", "PRIVATE", "B"]);
  expect(codes(await store.roomsOf("ada", 1))).toEqual(["A"]);
});

test("the lobby's order holds through any mix of moves, endings, removals and sweeps", async () => {
  const [{ store, add, change }, random] = [await open(), seeded(7333)];
  const rooms = new Map();
  const any = (items) => items[Math.floor(random() * items.length)];
  for (let step = 0; step < 400; step++) {
    const code = any([..."ABCDEFGH"]);
    const before = rooms.get(code);
    if (!before) rooms.set(code, await add(opened(code)));
    else if (before.room.game.isOver || random() < 0.1)
      await store.remove(before.room, "expired").then(() => rooms.delete(code));
    else rooms.set(code, await change(before, before.room.game.moves.length > 0 ? resigned : moved));
    // Some sweeps find that only the older rooms have stood still for long enough.
    if (random() < 0.1) await store.due(Date.now() + 10_000 - any([0, 2, 5]), 1);
    const limit = any([1, 1, 2, 2, 3, 9]);
    const order = ({ room: a }, { room: b }) => a.game.isOver - b.game.isOver || b.updatedAt - a.updatedAt;
    expect(codes(await store.list(limit))).toEqual(codes([...rooms.values()].sort(order).slice(0, limit)));
  }
});

test("one quick match waits for each key, until it is joined or removed", async () => {
  const { store, add, change } = await open();
  const waiting = await add(opened("A", { opponent: "anyone" }));
  const key = matchKey(waiting.room);
  expect(await store.save(undefined, opened("B", { opponent: "anyone" }, GRACE), 1)).toBe(false);
  expect([await store.waitingRoom(key), await store.load("B")]).toEqual(["A", undefined]);
  await change(waiting, ({ room }) => next(changes.join(room, GRACE, thisMoment())));
  expect(codes(await store.roomsOf("grace", 9))).toEqual(["A"]);
  await store.remove((await add(opened("C", { opponent: "anyone" }))).room, "cancelled");
  expect(await store.waitingRoom(key)).toBeUndefined();
});

test("a save can only bring a check forward, and only the current version can put it off", async () => {
  const { store, add, change } = await open();
  const [a, b] = [await add(opened("A"), 100), await add(opened("B"), 200)];
  await change(b, moved, 50);
  const later = await change(a, moved, 900);
  await store.postpone(a.room, 900);
  expect([await store.due(49, 9), await store.due(100, 9), await store.due(100, 1)]).toEqual([[], ["B", "A"], ["B"]]);
  await store.postpone(later.room, 900);
  expect(await store.due(899, 9)).toEqual(["B"]);
});

test("pruning takes the oldest games, a batch at a time", async () => {
  const { store, add, change } = await open();
  const games = [];
  for (const code of "ABC") games.push((await change(await add(opened(code)), resigned)).room);
  const kept = async () => (await Promise.all(games.map(({ gameId }) => store.findGame(gameId)))).map(Boolean);
  await store.pruneGames(games[2].updatedAt, 1);
  expect(await kept()).toEqual([false, true, true]);
  await store.pruneGames(games[2].updatedAt, 9);
  expect(await kept()).toEqual([false, false, true]);
  expect(codes((await store.history("ada", 9)).games)).toEqual(["C"]);
});
