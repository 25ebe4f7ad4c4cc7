// What every store promises. The `redis` project runs this again on Redis.
import { describe, expect, test } from "vitest";
import { nextVersion } from "../../../server/core/hub.js";
import { applyLifetimes } from "../../../server/core/sweep.js";
import { claimsOf, humansIn, isFinished } from "../../../server/rooms/room.js";
import * as changes from "../../../server/tournaments/changes.js";
import { pair } from "../../../server/tournaments/pairing.js";
import { tournamentWrite } from "../../../server/tournaments/stored.js";
import { seeded } from "../../support/cells.js";
import { rawStore } from "../../support/raw-store.js";
import { ADA, context, GRACE, LIFETIMES, next, opened, openForTest } from "../../support/rooms.js";
import { newStore } from "../../support/server.js";

const codes = (rooms) => rooms.map((room) => room.code);
const moved = (write, col = 0) => next(write, "move", ADA, { row: 0, col });
const resigned = (write) => next(write, "resign");
const expired = ({ room }) => ({ ...room, reason: "expired", releases: claimsOf(room), players: humansIn(room) });

async function open(place = newStore()) {
  const store = await openForTest(place);
  const save = async (write, checkBy) => {
    expect(await store.rooms.save({ ...write, clockCheckBy: checkBy })).toBe(true);
    return write;
  };
  return {
    store,
    add: (write, checkBy = 100) => save(write, checkBy),
    change: (before, how, checkBy) => save(how(before), checkBy),
  };
}

test("a room comes back as it was saved, after the store is closed with the write in progress", async () => {
  const place = newStore();
  const { store, add } = await open(place);
  const first = await add(opened("A", { turnSeconds: 5 }));
  const second = moved(first);
  const [saved] = await Promise.all([store.rooms.save(second), store.close()]);
  expect(saved).toBe(true);
  const again = (await open(place)).store;
  expect(await again.read.room("A")).toEqual(second.room);
  expect([await again.read.room("B"), await again.rooms.count()]).toEqual([undefined, 1]);
});

test("of several writes for one version exactly one counts, and the losers leave no trace", async () => {
  const { store, add } = await open();
  const first = await add(opened("A"));
  const rivals = [moved(first, 1), moved(first, 2), resigned(first)];
  expect(await Promise.all(rivals.map((rival) => store.rooms.save(rival)))).toEqual([true, false, false]);
  expect(await store.read.room("A")).toEqual(rivals[0].room);
  expect(await store.read.game(first.room.game.id)).toBeUndefined();
  expect(await store.rooms.save(opened("A"))).toBe(false);
  expect(await store.rooms.remove(expired(first))).toBe(false);
  expect(await store.rooms.count()).toBe(1);
});

test("a removed room leaves every index and cannot be written, but its games stay", async () => {
  const { store, add, change } = await open();
  const ended = await change(await add(opened("A")), resigned);
  const again = await change(ended, (write) => next(write, "rematch"));
  expect(await store.rooms.remove(expired(again))).toBe(true);
  expect(await store.rooms.save(moved(again))).toBe(false);
  await store.rooms.reschedule("clock", again.room, 1);
  const left = [
    store.read.lobby(9),
    store.read.roomsOf("ada", 9),
    store.rooms.due("clock", 1000, 9),
    store.rooms.due("expiry", 1e13, 9),
  ];
  expect(await Promise.all(left)).toEqual([[], [], [], []]);
  expect(await store.rooms.count()).toBe(0);
  expect(await store.read.game(ended.room.game.id)).toEqual(ended.room);
});

test("the lobby has running games first, then the latest; a player's rooms are the unfinished ones", async () => {
  const { store, add, change } = await open();
  const [a, , c] = [await add(opened("A")), await add(opened("B")), await add(opened("C"))];
  await add(opened("PRIVATE", { private: true }));
  await add(opened("WAITING", { opponent: "friend" }));
  await change(a, moved);
  await change(c, resigned);
  expect(codes(await store.read.lobby(9))).toEqual(["A", "B", "C"]);
  expect(codes(await store.read.lobby(2))).toEqual(["A", "B"]);
  expect(codes(await store.read.roomsOf("ada", 9))).toEqual(["A", "WAITING", "PRIVATE", "B"]);
  expect(codes(await store.read.roomsOf("ada", 1))).toEqual(["A"]);
});

test("the lobby's order holds through any mix of moves, endings, removals and pauses", async () => {
  const [{ store, add, change }, random] = [await open(), seeded(7333)];
  const rooms = new Map();
  const any = (items) => items[Math.floor(random() * items.length)];
  for (let step = 0; step < 400; step++) {
    const code = any([..."ABCDEFGH"]);
    const before = rooms.get(code);
    if (!before) rooms.set(code, await add(opened(code)));
    else if (isFinished(before.room) || random() < 0.1)
      await store.rooms.remove(expired(before)).then(() => rooms.delete(code));
    else rooms.set(code, await change(before, before.room.game.moves.length > 0 ? resigned : moved));
    // A later write finds that only the older rooms have stood still for long enough.
    if (random() < 0.1)
      await add(opened(`P${step}`, { private: true }, ADA, context(context().now + 10_000 - any([0, 2, 5]))));
    const limit = any([1, 1, 2, 2, 3, 9]);
    const order = (a, b) => isFinished(a) - isFinished(b) || b.updatedAt - a.updatedAt;
    expect(codes(await store.read.lobby(limit))).toEqual(
      codes(
        [...rooms.values()]
          .map(({ room }) => room)
          .sort(order)
          .slice(0, limit),
      ),
    );
  }
});

test("one quick match waits for each key, until it is joined or removed", async () => {
  const { store, add, change } = await open();
  const waiting = await add(opened("A", { opponent: "anyone" }));
  const [key] = waiting.takes;
  expect(await store.rooms.save(opened("B", { opponent: "anyone" }, GRACE))).toBe(false);
  expect([await store.rooms.findClaim(key), await store.read.room("B")]).toEqual(["A", undefined]);
  await change(waiting, (write) => next(write, "join", GRACE));
  expect(codes(await store.read.roomsOf("grace", 9))).toEqual(["A"]);
  await store.rooms.remove(expired(await add(opened("C", { opponent: "anyone" }))));
  expect(await store.rooms.findClaim(key)).toBeUndefined();
});

test("a save can only bring a check forward, and only the current version can put it off", async () => {
  const { store, add, change } = await open();
  const [a, b] = [await add(opened("A"), 100), await add(opened("B"), 200)];
  await change(b, moved, 50);
  const later = await change(a, moved, 900);
  const due = async (time) => (await store.rooms.due("clock", time, 9)).sort();
  await store.rooms.reschedule("clock", a.room, 900);
  expect([await due(49), await due(50), await due(100)]).toEqual([[], ["B"], ["A", "B"]]);
  await store.rooms.reschedule("clock", later.room, 900);
  expect([await due(899), await due(900)]).toEqual([["B"], ["A", "B"]]);
  await store.rooms.reschedule("clock", later.room, undefined);
  expect(await due(1e13)).toEqual(["B"]);
});

test("of a backlog, the rooms that fell due last are in every batch", async () => {
  const { store, add } = await open();
  for (let at = 1; at <= 30; at++) await add(opened(`R${at}`), at);
  const batch = await store.rooms.due("clock", 20, 6);
  expect(batch).toEqual(expect.arrayContaining(["R18", "R19", "R20"]));
  expect(new Set(batch.filter((code) => code.slice(1) <= 20)).size).toBe(6);
});

test("shorter lifetimes bring the expiry queue forward, and the same ones leave it alone", async () => {
  const { store, add } = await open();
  await applyLifetimes(store, LIFETIMES);
  const { room } = await add(opened("A"));
  const dueAfter = (seconds) => store.rooms.due("expiry", room.updatedAt + seconds * 1000, 9);
  await store.rooms.reschedule("expiry", room, room.updatedAt + 900_000);
  await applyLifetimes(store, LIFETIMES);
  expect(await dueAfter(899)).toEqual([]);
  await applyLifetimes(store, { ...LIFETIMES, abandonedSeconds: 500 });
  expect(await dueAfter(500)).toEqual(["A"]);
});

test("a node's stays in a room are kept until the room goes", async () => {
  const { store, add } = await open();
  const stays = [{ node: store.peers.node, player: "ada", from: 5 }];
  await store.peers.saveStays("A", stays);
  expect(await store.peers.staysIn("A")).toEqual([]);
  const write = await add(opened("A"));
  await store.peers.saveStays("A", stays);
  expect(await store.peers.staysIn("A")).toEqual(stays);
  await store.rooms.remove(expired(write));
  expect(await store.peers.staysIn("A")).toEqual([]);
});

test("paging skips none of a player's games that ended at the same instant", async () => {
  const { store, add, change } = await open();
  const instant = context();
  for (const code of "ABCDE") await change(await add(opened(code)), (write) => next(write, "resign", ADA, {}, instant));
  const seen = [];
  for (let page = 0; page < 4; page++) seen.push(...(await store.read.gamesOf("ada", 2, seen.at(-1))));
  expect(codes(seen).sort()).toEqual([..."ABCDE"]);
});

test("pruning takes the oldest games, a batch at a time", async () => {
  const { store, add, change } = await open();
  const games = [];
  for (const code of "ABC") games.push((await change(await add(opened(code)), resigned)).room);
  const kept = async () => (await Promise.all(games.map(({ game }) => store.read.game(game.id)))).map(Boolean);
  await store.prune(games[2].updatedAt, 1);
  expect(await kept()).toEqual([false, true, true]);
  await store.prune(games[2].updatedAt, 9);
  expect(await kept()).toEqual([false, false, true]);
  expect(codes(await store.read.gamesOf("ada", 9))).toEqual(["C"]);
});

describe("tournaments", () => {
  const SETTINGS = { format: "round-robin", games: 3, turnSeconds: 5, startSeconds: 0, private: false };

  /** The write of a change. If it pairs anybody, their room has the given code. */
  function written(before, change, roomCode) {
    const at = context();
    const paired = pair(nextVersion(before?.tournament, change(before?.tournament, at), at), 1, () => roomCode, at);
    const write = tournamentWrite(before?.tournament, paired, at, { ...LIFETIMES, keepGamesDays: 0 });
    return { ...write, tournament: paired.tournament, paired: paired.rooms };
  }
  const created = (code, key) => written(undefined, (_, at) => changes.open(code, ADA, { ...SETTINGS, key }, at));
  const pairedIn = (roomCode, before, ended) => {
    const change = (stored, at) => {
      const running = changes.start(ended ? changes.recordResult(stored, ended) : stored, ADA);
      return [ADA, GRACE].reduce((tournament, player) => changes.enter(tournament, player, ["node", 1], at), running);
    };
    return written(before, change, roomCode);
  };

  test("a version and its rooms are stored together, or not at all", async () => {
    const { store, add } = await open();
    const { tournaments } = store;
    const first = created("T1");
    await add(opened("TAKEN", { private: true }));
    expect([await tournaments.save(first), await tournaments.save(created("T1"))]).toEqual([true, false]);
    const rivals = ["TAKEN", "A", "B"].map((code) => pairedIn(code, first));
    expect(await Promise.all(rivals.map((rival) => tournaments.save(rival)))).toEqual([false, true, false]);
    const [room] = rivals[1].paired;
    expect(await store.read.tournament("T1")).toEqual(rivals[1].tournament);
    expect([await store.read.lobby(9), await store.read.roomsOf("grace", 9)]).toEqual([[room], [room]]);
    expect([await store.read.room("B"), await store.rooms.count()]).toEqual([undefined, 2]);
    expect(await store.rooms.due("clock", 1e13, 9)).toContain("A");
  });

  test("one holds a claim and its places in the queues until it is removed", async () => {
    const { store } = await open();
    const { tournaments } = store;
    const first = created("T1", "key");
    const second = pairedIn("A", first);
    const { keyClaim, updatedAt } = first.tournament;
    const due = (now) => Promise.all(["clock", "expiry"].map((queue) => tournaments.due(queue, now, 9)));
    for (const write of [first, second]) await tournaments.save(write);
    expect([await tournaments.save(created("T2", "key")), await tournaments.findClaim(keyClaim)]).toEqual([
      false,
      "T1",
    ]);
    await tournaments.reschedule("clock", first.tournament, 0);
    expect([await due(updatedAt), await due(1e13)]).toEqual([
      [[], []],
      [["T1"], ["T1"]],
    ]);
    await tournaments.reschedule("clock", second.tournament, 0);
    await applyLifetimes(store, { idleSeconds: 1, abandonedSeconds: 1 });
    expect(await due(second.tournament.updatedAt + 1000)).toEqual([["T1"], ["T1"]]);

    const remove = ({ tournament }) =>
      tournaments.remove({ ...tournament, reason: "expired", releases: [keyClaim], players: [] });
    expect([await remove(first), await remove(second)]).toEqual([false, true]);
    expect([await store.read.tournament("T1"), await due(1e13)]).toEqual([undefined, [[], []]]);
    expect(await tournaments.save(created("T2", "key"))).toBe(true);
  });

  test("its games are paged newest first, and pruned with the rest", async () => {
    const { store, add, change } = await open();
    const games = [];
    let write = created("T1");
    await store.tournaments.save(write);
    for (const code of ["A", "B", "C"]) {
      write = pairedIn(code, write, games.at(-1));
      await store.tournaments.save(write);
      games.push((await change({ room: write.paired[0] }, resigned)).room);
    }
    await change(await add(opened("OTHER")), resigned);
    expect(await store.read.gamesIn("T1", 2)).toEqual([games[2], games[1]]);
    expect(await store.read.gamesIn("T1", 2, games[1])).toEqual([games[0]]);
    await store.prune(games[2].updatedAt, 9);
    expect([await store.read.gamesIn("T1", 9), await store.read.gamesIn("T2", 9)]).toEqual([[games[2]], []]);
  });

  test("a damaged one is set aside, and frees its claim", async () => {
    const place = newStore();
    const { store } = await open(place);
    const { tournaments } = store;
    const first = created("T1", "key");
    await tournaments.save(first);
    const raw = await rawStore(place);
    await raw.write("tournament", "T1", "{");
    expect([await store.read.tournament("T1"), await raw.readDamaged("tournament", "T1")]).toEqual([undefined, "{"]);
    expect(await tournaments.due("expiry", 1e13, 9)).toEqual([]);
    expect(await tournaments.findClaim(first.tournament.keyClaim)).toBeUndefined();
  });
});
