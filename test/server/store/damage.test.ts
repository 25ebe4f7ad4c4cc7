// One damaged row costs only its own room or game. The `redis` project runs this again on Redis.
import { expect, inject, test } from "vitest";
import { errorLog, rawStore } from "../../support/raw-store.js";
import { newClock, newStore, serveNode } from "../../support/server.js";

const codes = (rooms) => rooms.map((room) => room.code).toSorted();
const ids = ({ games }) => games.map((game) => game.id);

/** Each of these replaces a row's text, given that and the text of another row. */
const TEXTS = {
  "is cut short": (text) => text.slice(0, -20),
  "is empty": () => "",
  "is not JSON": () => "\u0001 not JSON ¿",
  "has the wrong shape": () => '{"room":[]}',
  "holds another's data": (_, other) => other,
  "has a version or id that disagrees": (text) => text.replace(/"version":/, "$&9").replace(/"game":{"id":"/, "$&9"),
  "has moves that disagree with its board": (text) =>
    text.replace('"moves":[[1,1]', '"moves":[[2,2]').replace('"game":null', '"game":{"moves":[[2,2]]}'),
};

const rewrite = (change) => async (raw, kind, name, other) => {
  const text = change(await raw.read(kind, name), await raw.read(kind, other));
  await raw.write(kind, name, text);
  return text;
};

async function changeType(raw, kind, name) {
  await raw.send("DEL", `${kind}:${name}`);
  await raw.send("RPUSH", `${kind}:${name}`, "a list");
}

const changeFields = (change) => async (raw, _, code) => void (await change(raw, `room:${code}`));

const FIELDS = {
  "has no data field": changeFields((raw, key) => raw.send("HDEL", key, "data")),
  "has no version field": changeFields((raw, key) => raw.send("HDEL", key, "version")),
  "has a version field that no write would match": changeFields(async (raw, key) =>
    raw.send("HSET", key, "version", `0${await raw.send("HGET", key, "version")}`),
  ),
};

const DAMAGE = [
  ...Object.entries(TEXTS).map(([name, change]) => [name, rewrite(change)]),
  ...(inject("redis") ? [["is a key of the wrong type", changeType]] : []),
];
const ROOM_DAMAGE = [...DAMAGE, ...(inject("redis") ? Object.entries(FIELDS) : [])];

/** A node on which Ada and Grace can make rooms. `restart` empties its memory, and gives a way to damage its store. */
async function setUp(settings) {
  const [store, log, clock] = [newStore(), errorLog(), newClock()];
  const start = async () => {
    const server = await serveNode({ store, log, clock, rateLimits: false, ...settings });
    return { server, ada: await server.player("Ada"), grace: await server.player("Grace") };
  };
  const { server, ada, grace } = await start();
  const running = async (options) => {
    const { code } = await ada.create({ opponent: "friend", ...options });
    await grace.room({ type: "join", room: code });
    return (await ada.play(code, 5)).code;
  };
  const finished = async () => (await grace.room({ type: "resign", room: await running({ private: true }) })).game.id;
  const restart = async () => {
    await server.close();
    return { ...(await start()), raw: await rawStore(store) };
  };
  const untilLogged = (count) =>
    expect
      .poll(async () => {
        await clock.advance(500);
        return log.errors.length;
      })
      .toBeGreaterThanOrEqual(count);
  const named = () => log.errors.map((line) => line.replace(/ is damaged, and has been set aside in .*/, ""));
  return { running, finished, restart, untilLogged, named };
}

test.each(ROOM_DAMAGE)("a room that %s is set aside by whatever meets it first", async (_, spoil) => {
  const { running, restart, untilLogged, named } = await setUp();
  const sound = await running();
  const [watched, listed] = [await running(), await running()];
  const [greeted, keyed] = [await running({ private: true }), await running({ private: true, key: "k".repeat(16) })];
  const [timed, expiring] = [await running({ private: true, turnSeconds: 600 }), await running({ private: true })];
  const { server, ada, raw } = await restart();
  const texts = new Map();
  const damage = async (code) => texts.set(code, await spoil(raw, "room", code, sound));

  await damage(watched);
  expect((await ada.ask({ type: "watch", room: watched })).code).toBe("room_not_found");
  await damage(listed);
  expect(codes((await ada.ask({ type: "list", limit: 1 })).rooms)).toEqual([sound]);
  await damage(greeted);
  expect((await server.player("Grace")).welcome.rooms.toSorted()).toEqual([sound, keyed, timed, expiring].toSorted());
  await damage(keyed);
  const again = await ada.create({ opponent: "friend", key: "k".repeat(16) });
  expect([again.version, (await ada.create({ opponent: "friend", key: "k".repeat(16) })).code]).toEqual([
    1,
    again.code,
  ]);

  const waiting = (await (await server.player("Alan")).create({ opponent: "anyone" })).code;
  await damage(waiting);
  const match = await ada.create({ opponent: "anyone" });
  expect([match.version, match.code === waiting]).toEqual([1, false]);
  expect((await (await server.player("Edsger")).create({ opponent: "anyone" })).code).toBe(match.code);

  for (const [queue, code] of Object.entries({ clock: timed, expiry: expiring })) {
    await damage(code);
    await raw.makeDue(queue, code);
    await untilLogged(texts.size);
  }

  for (const [code, text] of texts) {
    expect((await ada.ask({ type: "watch", room: code })).code).toBe("room_not_found");
    if (text !== undefined) expect(await raw.readDamaged("room", code)).toBe(text);
  }
  expect(codes((await ada.ask({ type: "list" })).rooms)).toEqual([sound, match.code].toSorted());
  expect(named()).toEqual([...texts.keys()].map((code) => `room ${code}`));
});

test.each(DAMAGE)("a game that %s is set aside, and both histories are whole without it", async (_, spoil) => {
  const { finished, restart, named } = await setUp();
  const games = [];
  for (let count = 0; count < 7; count++) games.unshift(await finished());
  const { ada, grace, raw } = await restart();
  const damaged = [games[5], games[0], games[2]];
  for (const id of damaged) await spoil(raw, "game", id, games[1]);

  expect((await ada.ask({ type: "review", game: games[5] })).code).toBe("game_not_found");
  for (const player of [ada, grace]) {
    expect(ids(await player.ask({ type: "history", limit: 2 }))).toEqual([games[1], games[3]]);
    expect(ids(await player.ask({ type: "history", limit: 2, before: games[3] }))).toEqual([games[4], games[6]]);
  }
  expect((await ada.ask({ type: "history" })).totals).toEqual({ wins: 7, losses: 0, draws: 0 });
  expect((await ada.ask({ type: "review", game: games[1] })).verdicts).toHaveLength(1);
  expect(named()).toEqual(damaged.map((id) => `game ${id}`));
});

test("pruning goes past a damaged game", async () => {
  const clock = newClock();
  const store = newStore();
  const ada = await (await serveNode({ store, clock, keepGamesDays: 1 })).player("Ada");
  const games = [];
  for (let count = 0; count < 3; count++) games.push((await ada.play((await ada.create()).code, 5, 2, 8)).game.id);
  const raw = await rawStore(store);
  await raw.write("game", games[0], "{");
  for (const id of games.slice(0, 2)) await raw.makeOld(id);
  await clock.advance(500);
  await expect
    .poll(() => Promise.all(games.slice(0, 2).map((id) => raw.read("game", id))))
    .toEqual([undefined, undefined]);
  expect(ids(await ada.ask({ type: "history" }))).toEqual([games[2]]);
});

// On Redis the code is the key itself.
if (!inject("redis")) {
  test("a timed room whose code is no longer one is set aside by the sweep", async () => {
    const { running, restart, untilLogged, named } = await setUp();
    const code = await running({ turnSeconds: 1 });
    const { raw } = await restart();
    raw.db.prepare("UPDATE rooms SET code = '0OOPS' WHERE code = ?").run(code);
    await untilLogged(1);
    expect(named()).toEqual(["room 0OOPS"]);
  });
}

test.each([
  ["variant", (text) => text.replace('"rules":{', '"rules":{"variant":"quantum",')],
  ["rule", (text) => text.replace('"rules":{', '"rules":{"gravity":true,')],
  ["level", (text) => text.replace('"level":"classic"', '"level":"grandmaster"')],
])("a room or a game whose %s this version does not know is left alone, and refused as newer", async (_, change) => {
  const [store, log, clock] = [newStore(), errorLog(), newClock()];
  const before = await serveNode({ store });
  const first = await before.player("Ada");
  const [newer, known, ended] = [await first.create(), await first.create(), await first.create()];
  await first.room({ type: "resign", room: ended.code });
  await first.close();
  await before.close();
  const raw = await rawStore(store);
  const text = await rewrite(change)(raw, "room", newer.code, newer.code);
  await rewrite(change)(raw, "game", ended.game.id, ended.game.id);
  for (const queue of ["clock", "expiry"]) await raw.makeDue(queue, newer.code);

  const ada = await (await serveNode({ store, log, clock })).player("Ada");
  await clock.advance(1500);
  const refusal = { code: "not_allowed", message: expect.stringContaining("newer version") };
  expect(await ada.ask({ type: "watch", room: newer.code })).toMatchObject(refusal);
  expect(await ada.ask({ type: "review", game: ended.game.id })).toMatchObject(refusal);
  expect(ada.welcome.rooms).toEqual([known.code]);
  expect(codes((await ada.ask({ type: "list" })).rooms)).toEqual(codes([known, ended]));
  expect(ids(await ada.ask({ type: "history" }))).toEqual([]);
  expect(await raw.read("room", newer.code)).toBe(text);
  expect(log.errors).toEqual([]);
});
