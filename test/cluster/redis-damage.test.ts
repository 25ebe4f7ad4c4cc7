// Damage to the keys that Redis has besides rooms and games.
import { expect, test } from "vitest";
import { errorLog, rawStore } from "../support/raw-store.js";
import { newStore, serveNode } from "../support/server.js";

async function spoil(raw, key) {
  await raw.client
    .multi()
    .del(raw.prefix + key)
    .rPush(raw.prefix + key, "a list")
    .exec();
}

/** Ada, who is X, has won one game against Grace, and it is her turn in a timed second. */
async function secondGame(settings) {
  const [store, log] = [newStore(), errorLog()];
  const server = await serveNode({ store, log, ...settings });
  const [ada, grace] = [await server.player("Ada"), await server.player("Grace")];
  const start = async () => {
    const { code } = await ada.create({ opponent: "friend", turnSeconds: 600 });
    return (await grace.room({ type: "join", room: code })).code;
  };
  const first = (await grace.room({ type: "resign", room: await start() })).game.id;
  const [code, raw] = [await start(), await rawStore(store)];
  const keyOf = (pattern) => pattern.replace("ADA", ada.welcome.player.id).replace("CODE", code);
  const lineFor = (key) =>
    `key ${raw.prefix}${key} is damaged, and has been set aside in the key ${raw.prefix}damaged:key:${raw.prefix}${key}`;
  return { store, log, server, ada, grace, first, code, raw, keyOf, lineFor };
}

test.each(["rooms-of:ADA", "games-of:ADA", "totals-of:ADA", "lobby", "games"])(
  "the write that ends a game is whole, though it meets %s with the wrong type",
  async (pattern) => {
    const { log, ada, grace, first, code, raw, keyOf, lineFor } = await secondGame();
    await spoil(raw, keyOf(pattern));
    const { game } = await grace.room({ type: "resign", room: code });
    expect(await grace.ask({ type: "history" })).toMatchObject({
      games: [{ id: game.id }, { id: first }],
      totals: { losses: 2 },
    });
    const { games, totals } = await ada.ask({ type: "history" });
    expect([games[0].id, totals.wins]).toEqual([game.id, pattern === "totals-of:ADA" ? 1 : 2]);
    expect(log.errors).toEqual([lineFor(keyOf(pattern))]);
  },
);

test.each([
  ...["rooms-of:ADA", "games-of:ADA", "totals-of:ADA", "crowds:CODE", "stays:CODE", "waiting:3x3:3:30"],
  ...["lobby", "games", "due", "clocks", "nodes", "time", "outages", "lifetimes"],
])("a node starts and serves with %s of the wrong type", async (pattern) => {
  const { store, log, server, code, raw, keyOf, lineFor } = await secondGame();
  await server.close();
  await spoil(raw, keyOf(pattern));
  const ada = await (await serveNode({ store, log, keepGamesDays: 1 })).player("Ada");
  const requests = [
    { type: "list" },
    { type: "history" },
    { type: "watch", room: code },
    { type: "create", opponent: "anyone" },
    { type: "move", room: code, row: 0, col: 0 },
  ];
  const replies = [ada.welcome.type];
  for (const request of requests) replies.push((await ada.ask(request)).type);
  expect(replies).toEqual(["welcome", "rooms", "games", "room", "room", "room"]);
  await expect.poll(() => log.errors).toEqual([lineFor(keyOf(pattern))]);
  expect(await raw.send("LRANGE", `damaged:key:${raw.prefix}${keyOf(pattern)}`, 0, -1)).toEqual(["a list"]);
});

test.each(["read", "written"])("totals that are not counts start again when they are %s", async (how) => {
  const { log, ada, grace, code, raw, keyOf, lineFor } = await secondGame();
  await raw.send("HSET", keyOf("totals-of:ADA"), "wins", "many");
  if (how === "written") await grace.room({ type: "resign", room: code });
  const totals = { wins: how === "written" ? 1 : 0, losses: 0, draws: 0 };
  for (const _ of [1, 2]) expect((await ada.ask({ type: "history" })).totals).toEqual(totals);
  expect(log.errors).toEqual([lineFor(keyOf("totals-of:ADA"))]);
});

test("pruning goes past a player's index of the wrong type", async () => {
  const { log, grace, first, raw, keyOf, lineFor } = await secondGame({ keepGamesDays: 1 });
  await spoil(raw, keyOf("games-of:ADA"));
  await raw.makeOld(first);
  await expect.poll(() => log.errors).toEqual([lineFor(keyOf("games-of:ADA"))]);
  expect((await grace.ask({ type: "history" })).games).toEqual([]);
});

test("a move in a followed room whose key has changed type finds no room, and is not taken for an outage", async () => {
  const { log, ada, code, raw } = await secondGame();
  await spoil(raw, `room:${code}`);
  expect((await ada.ask({ type: "move", room: code, row: 0, col: 0 })).code).toBe("room_not_found");
  expect(log.errors).toEqual([expect.stringContaining(`room ${code} is damaged`)]);
  expect(await raw.send("EXISTS", `stays:${code}`)).toBe(0);
});

test("a damaged record of another node's followers counts as none", async () => {
  const { store, log, code, raw } = await secondGame();
  const spectator = await (await serveNode({ store, log })).guest();
  const [node] = await raw.send("HKEYS", `crowds:${code}`);
  await raw.send("HSET", `crowds:${code}`, node, "{");
  await spectator.watch(code);
  expect(await spectator.until(({ type }) => type === "presence")).toMatchObject({ room: code });
  expect(log.errors).toEqual([]);
});
