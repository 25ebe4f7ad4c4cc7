import { describe, expect, test } from "vitest";
import { BATCH } from "../../server/support/tasks.js";
import { hostOf, SECRET } from "../support/admin.js";
import { ManualClock } from "../support/clock.js";
import { tictactoe } from "../support/command.js";
import { bytesOf, copy, playedStore, STORE_KINDS, stop, unusedStore } from "../support/copy.js";
import { act, idOf, playOut, playThrough } from "../support/entrants.js";
import { FOR_EVER, storeOfFormat } from "../support/format-1.js";
import { rawStore } from "../support/raw-store.js";
import { ADA, next, opened, openForTest } from "../support/rooms.js";
import { serveNode } from "../support/server.js";

const DIRECTIONS = STORE_KINDS.flatMap((from) => STORE_KINDS.map((to) => [from, to]));
const otherThan = (kind) => STORE_KINDS.find((other) => other !== kind);
const players = (server, ...names) => Promise.all(names.map((name) => server.player(name)));

async function historyOf(peer) {
  const { games, totals } = await peer.ask({ type: "history" });
  return { games, totals };
}

/** Stops a server, copies its store into a new one of a kind, and serves that. */
async function move(server, from, kind, settings = {}) {
  const to = unusedStore(kind);
  await stop(server, from);
  const before = await bytesOf(from);
  await copy(from, to);
  expect(await bytesOf(from)).toEqual(before);
  return serveNode({ store: to, ...settings });
}

describe.each(DIRECTIONS)("from %s to %s", (fromKind, toKind) => {
  test("half a game is finished, and history, lobby, keys and a waiting room carry on", async () => {
    const { store } = await playedStore(fromKind);
    const old = await serveNode({ store });
    let [ada, grace, alan] = await players(old, "Ada", "Grace", "Alan");
    const request = { opponent: "friend", symbol: "X", turnSeconds: 3600, key: "first" };
    const { code } = await ada.create(request);
    await grace.room({ type: "join", room: code });
    await ada.play(code, 1);
    await grace.play(code, 4);
    await ada.play(code, 2);
    const { version, game } = await grace.play(code, 5);
    const waiting = await alan.create({ opponent: "friend" });
    const history = await historyOf(ada);
    const lobbyOf = async (peer) => (await peer.ask({ type: "list" })).rooms.map((room) => room.code);
    const lobby = await lobbyOf(ada);

    const moved = await move(old, store, toKind);
    [ada, grace, alan] = await players(moved, "Ada", "Grace", "Alan");
    expect([ada.welcome.rooms, await lobbyOf(ada), await historyOf(ada)]).toEqual([[code], lobby, history]);
    const resumed = await ada.create(request);
    expect([resumed.code, resumed.game.moves]).toEqual([code, game.moves]);
    expect(resumed.version).toBeGreaterThanOrEqual(version);
    expect((await ada.play(code, 3)).game.state).toBe("X_WON");
    expect(await historyOf(ada)).toMatchObject({
      games: [{ id: game.id }, ...history.games],
      totals: { wins: 1, losses: 2, draws: 0 },
    });
    expect(alan.welcome.rooms).toEqual([waiting.code]);
    expect((await grace.room({ type: "join", room: waiting.code })).game.state).toBe(game.state);
  });

  test("a running tournament is played to its end", async () => {
    const store = unusedStore(fromKind);
    const old = await serveNode({ store });
    const [host, ...entrants] = await players(old, "Host", "Ada", "Grace");
    const request = { turnSeconds: 3600, games: 4, key: "friday" };
    const { code } = await act(host, "create", undefined, request);
    for (const entrant of entrants) await act(entrant, "enter", code);
    const [first] = (await act(host, "start", code)).playing;
    const [ended] = await Promise.all(entrants.map((entrant) => playOut(entrant, first.room)));
    await act(entrants[0], "enter", code);
    const midway = await act(entrants[1], "enter", code);
    expect([midway.played, midway.playing.length]).toEqual([1, 1]);

    const [newHost, ...returned] = await players(await move(old, store, toKind), "Host", "Ada", "Grace");
    // Nobody has come back to the game in play yet.
    const standings = midway.standings.map((row) => ({ ...row, away: true }));
    expect(await act(newHost, "create", undefined, request)).toEqual({
      ...midway,
      standings,
      version: midway.version + 1,
    });
    const [last] = await Promise.all(returned.map((entrant) => playThrough(entrant, code)));
    expect([last.played, last.standings.map(({ wins }) => wins)]).toEqual([4, [2, 2]]);
    const { games } = await newHost.ask({ type: "tournament.games", tournament: code });
    expect([games.length, games.at(-1).id]).toEqual([4, ended.game.id]);
  });

  test.each([1, 2])("a store of format %i is copied whole, and is not migrated", async (format) => {
    const { place, answers, signIn } = await storeOfFormat(format, fromKind);
    const [before, to] = [await bytesOf(place), unusedStore(toKind)];
    expect((await copy(place, to)).damaged).toBe(0);
    expect(await bytesOf(place)).toEqual(before);
    const server = await serveNode({ store: to, ...FOR_EVER });
    for (const [name, { history }] of Object.entries(answers.players)) {
      expect(await (await signIn(await server.guest(), name)).ask({ type: "history" })).toMatchObject(history);
    }
    const ada = await signIn(await server.guest());
    expect((await ada.ask({ type: "list" })).rooms.map((room) => room.code)).toEqual(answers.lobby);
    for (const room of answers.rooms) expect(await ada.watch(room.code)).toMatchObject(room);
    for (const { tournament } of answers.tournaments ?? []) {
      expect(await act(ada, "watch", tournament.code)).toMatchObject(tournament);
    }
    expect((await ada.play(answers.timed, 3)).game.state).toBe("X_WON");
  });
});

describe.each(STORE_KINDS)("from %s", (kind) => {
  test("totals that count pruned games are kept, and go on", async () => {
    const { store } = await playedStore(kind);
    const source = await openForTest(store);
    expect(await source.prune(Date.now() + 60_000, 10)).toBe(2);
    const ada = await (await move(source, store, otherThan(kind))).player("Ada");
    expect(await historyOf(ada)).toEqual({ games: [], totals: { wins: 0, losses: 2, draws: 0 } });
    await ada.room({ type: "resign", room: (await ada.play((await ada.create()).code, 5)).code });
    expect(await historyOf(ada)).toMatchObject({ games: [{ reason: "resigned" }], totals: { losses: 3 } });
  });

  test("rooms and games of several batches all arrive, in order", async () => {
    const [from, to] = [unusedStore(kind), unusedStore(otherThan(kind))];
    const source = await openForTest(from);
    const count = 2 * BATCH + 1;
    const firsts = Array.from({ length: count }, (_, at) => opened(`R${at}`, { opponent: "computer", level: "easy" }));
    const ends = firsts.map((write) => next(write, "resign"));
    for (const writes of [firsts, ends]) await Promise.all(writes.map((write) => source.rooms.save(write)));
    await stop(source, from);
    expect((await copy(from, to)).copied).toMatchObject({ room: count, game: count });
    const target = await openForTest(to);
    const [games, rooms] = [await target.read.gamesOf(ADA.id, count), await target.rooms.count()];
    await target.close();
    expect([rooms, games.map(({ game }) => game.id)]).toEqual([count, ends.map(({ room }) => room.game.id).reverse()]);
  });

  test("the command names what is damaged, copies the rest, and sums up", async () => {
    const { store, rooms } = await playedStore(kind);
    const [raw, to] = [await rawStore(store), unusedStore(otherThan(kind))];
    await raw.write("game", rooms[0].game.id, "{");
    const server = await serveNode({ store });
    expect((await historyOf(await server.player("Ada"))).games).toHaveLength(1);
    await stop(server, store);
    await raw.write("room", rooms[1].code, "{");

    const { status, stdout, stderr } = await tictactoe(["copy", store, to]).exited;
    expect([status, stdout.split("\n").slice(1)]).toEqual([
      0,
      [
        "  rooms: 1",
        "  tournaments: 0",
        "  games: 1",
        "  players' totals: 1",
        "  damaged, and left in the source: 2",
        "",
      ],
    ]);
    expect(stderr).toContain(`Damaged, and not copied: room ${rooms[1].code}\n`);
    expect(stderr).toMatch(/Copying rooms: 2\n.*Checking players' totals: 1\n$/s);
    expect(await raw.read("room", rooms[1].code)).toBe("{");
  });

  test("an erased player's opponents keep their histories, and one of those can be erased after the move", async () => {
    const store = unusedStore(kind);
    const old = await serveNode({ store, adminToken: SECRET });
    const [troll, ...others] = await players(old, "Troll", "Ada", "Grace");
    for (const other of [...others, ...others]) {
      const { code } = await troll.create({ opponent: "friend" });
      await other.room({ type: "join", room: code });
      await troll.room({ type: "resign", room: code });
    }
    await (await hostOf(old)).ask("erase", { player: idOf(troll) });
    const history = await historyOf(others[0]);
    expect(history.games).toHaveLength(2);

    const moved = await move(old, store, otherThan(kind), { adminToken: SECRET });
    await (await hostOf(moved)).ask("erase", { player: idOf(others[1]) });
    const [ada, grace] = await players(moved, "Ada", "Grace");
    expect([await historyOf(ada), (await historyOf(grace)).games]).toEqual([history, []]);
  });

  test("a clock still runs out", async () => {
    const store = unusedStore(kind);
    const old = await serveNode({ store });
    const { code } = await (await old.player("Ada")).create({ opponent: "local", turnSeconds: 1 });
    const ada = await (await move(old, store, otherThan(kind))).player("Ada");
    await ada.room({ type: "join", room: code });
    expect((await ada.untilRoom(({ game }) => game.reason)).game.reason).toBe("timeout");
  });
});

test("a turn keeps the time that it had left, though an hour passes between the two servers", async () => {
  const [from, between, to] = ["sqlite", "redis", "sqlite"].map(unusedStore);
  const clock = new ManualClock();
  clock.step(-3_600_000);
  const old = await serveNode({ store: from, clock });
  // A start is the end of an outage, which would give the turn time of its own.
  await clock.advance(10_000);
  const { code } = await (await old.player("Ada")).create({ opponent: "local", turnSeconds: 600 });
  await clock.advance(10_000);
  await old.close();
  await copy(from, between);
  await copy(between, to);
  const ada = await (await serveNode({ store: to, clock: new ManualClock() })).player("Ada");
  const { turnEndsInMs } = (await ada.room({ type: "join", room: code })).game;
  expect(turnEndsInMs).toBeGreaterThanOrEqual(590_000);
  expect(turnEndsInMs).toBeLessThan(593_000);
});

test("a Redis's games are copied though its index of them was lost, and keys of the wrong type are named", async () => {
  const { store, player } = await playedStore("redis");
  const raw = await rawStore(store);
  await raw.send("DEL", "games");
  await raw.send("SET", "room:WRONG", "text");
  await raw.send("HSET", `totals-of:${player}`, "wins", "many");
  const named = [];
  const { copied } = await copy(store, unusedStore("sqlite"), { damaged: (...what) => named.push(what.join(" ")) });
  expect([copied.game, named]).toEqual([2, ["room WRONG", `totals ${player}`]]);
});

test.each(STORE_KINDS)("values that share a claim, since Redis lost it, are all copied to %s", async (kind) => {
  const store = unusedStore("redis");
  const server = await serveNode({ store });
  const [ada, raw] = [await server.player("Ada"), await rawStore(store)];
  for (let round = 0; round < 2; round++) {
    for (const claim of await raw.client.keys(`${raw.prefix}*key:*`)) await raw.client.del(claim);
    await ada.create({ opponent: "friend", key: "same" });
    await ada.ask({ type: "tournament.create", format: "round-robin", key: "same" });
  }
  await stop(server, store);
  expect((await copy(store, unusedStore(kind))).copied).toMatchObject({ room: 2, tournament: 2 });
});

test("a prefix with the characters of a pattern is taken as it is", async () => {
  const { store } = await playedStore("sqlite");
  const odd = unusedStore("redis").replace("prefix=", "prefix=[*]\\?");
  await copy(store, odd);
  expect((await copy(odd, unusedStore("sqlite"))).copied.game).toBe(2);
});
