import { expect, test } from "vitest";
import { BEATS_CLASSIC } from "../../support/cells.js";
import { serve, serveNode } from "../../support/server.js";

const ULTIMATE = { opponent: "local", rules: { variant: "ultimate" } };
const list = (peer, fields) => peer.ask({ type: "list", limit: 100, ...fields });
const codesOf = ({ rooms }) => rooms.map(({ code }) => code);
const liveCodes = async (peer, fields) => codesOf(await list(peer, { live: true, ...fields }));

async function abandon(peer, count) {
  const codes = [];
  for (let i = 0; i < count; i++) {
    codes.push((await peer.create()).code);
    await peer.ask({ type: "leave", room: codes.at(-1) });
  }
  return codes;
}

test("a game is live while it runs and a player is connected", async () => {
  const server = await serve();
  const [ada, spectator, second] = [await server.player("Ada"), await server.guest(), await server.player("Ada")];
  const room = await ada.create();
  expect(await list(spectator, { live: true })).toMatchObject({ rooms: [room], waiting: [] });
  await ada.play(room.code, ...BEATS_CLASSIC);
  expect(await liveCodes(spectator)).toEqual([]);
  await ada.room({ type: "rematch", room: room.code });
  expect(await liveCodes(spectator)).toEqual([room.code]);

  await spectator.watch(room.code);
  await second.room({ type: "watch", room: room.code, spectate: true });
  await ada.close();
  await expect.poll(() => liveCodes(spectator)).toEqual([]);
  await spectator.ask({ type: "hello", token: ada.welcome.token });
  expect(await liveCodes(second)).toEqual([room.code]);
});

test("private rooms and waiting rooms are left out, and hide nothing", async () => {
  const server = await serve();
  const [ada, guest] = [await server.player("Ada"), await server.guest()];
  const { code } = await ada.create(ULTIMATE);
  await ada.create({ private: true });
  await ada.create({ opponent: "friend" });
  expect(await liveCodes(guest)).toEqual([code]);
});

test("each player has one game, their most recently active, however many rooms are ahead in the lobby", async () => {
  const server = await serve({ rateLimits: false });
  const [ada, grace, hoarder] = [await server.player("Ada"), await server.player("Grace"), await server.player("Max")];
  const { code } = await ada.create({ opponent: "friend" });
  await grace.room({ type: "join", room: code });
  const held = [];
  for (let i = 0; i < 30; i++) held.push((await hoarder.create()).code);
  await abandon(await server.guest(), 110);
  await hoarder.play(held[7], 5);
  expect(codesOf(await list(ada))).not.toContain(code);
  expect((await liveCodes(ada)).sort()).toEqual([held[7], code].sort());
  expect(await liveCodes(hoarder, { limit: 1 })).toHaveLength(1);
});

test("on a node with over 500 rooms in memory, a new game is soon listed", async () => {
  const node = await serveNode({ rateLimits: false, maxFollowedRooms: 501 });
  const [ada, hoarder] = [await node.player("Ada"), await node.player("Max")];
  for (let i = 0; i < 501; i++) await hoarder.create();
  expect(await liveCodes(ada)).toHaveLength(1);
  const { code } = await ada.create();
  await expect.poll(() => liveCodes(ada)).toEqual([code, expect.any(String)]);
});

test("the most recently active game comes first", async () => {
  const node = await serveNode();
  const [ada, grace] = [await node.player("Ada"), await node.player("Grace")];
  const [first, second] = [(await ada.create()).code, (await grace.create()).code];
  expect(await liveCodes(ada)).toEqual([second, first]);
  await ada.play(first, 5);
  expect(await liveCodes(grace, { limit: 1 })).toEqual([first]);
});

test("it says which quick matches others are waiting for, until they are taken or given up", async () => {
  const server = await serve();
  const [ada, grace, max] = [await server.player("Ada"), await server.player("Grace"), await server.player("Max")];
  const waitingFor = async (peer) => (await list(peer, { live: true })).waiting;
  const big = { rules: { rows: 15, cols: 15, inARow: 5 }, turnSeconds: 60 };
  const { code } = await ada.create({ opponent: "anyone", ...big });
  await (await server.player("Ada")).watch(code);
  expect(await waitingFor(grace)).toEqual([big]);
  expect(await waitingFor(ada)).toEqual([]);
  expect((await grace.create({ opponent: "anyone", ...big })).code).toBe(code);
  await expect.poll(() => waitingFor(max)).toEqual([]);
  expect((await list(grace)).waiting).toBeUndefined();
});

test("before gives the next page of the lobby", async () => {
  const ada = await (await serve()).player("Ada");
  const [finished, ...running] = await abandon(ada, 4);
  const { code: ultimate } = await ada.create(ULTIMATE);
  await ada.room({ type: "resign", room: finished });
  const all = [ultimate, ...running.reverse(), finished];
  for (const [at, before] of all.entries()) {
    expect(codesOf(await list(ada, { before, limit: 2 }))).toEqual(all.slice(at + 1, at + 3));
  }
  const hidden = await ada.create({ private: true });
  for (const before of [hidden.code, "NOROOM", ""]) expect((await list(ada, { before })).rooms).toEqual([]);
});

test("own lists the player's unfinished rooms, private and waiting ones too, latest first", async () => {
  const server = await serve();
  const ada = await server.player("Ada");
  const codes = [];
  for (const options of [{}, { private: true }, { opponent: "friend" }, ULTIMATE, {}]) {
    codes.push((await ada.create(options)).code);
  }
  const [plain, hidden, waiting, ultimate, resigned] = codes;
  await ada.room({ type: "resign", room: resigned });
  await (await server.guest()).create();
  expect(codesOf(await list(ada, { own: true }))).toEqual([ultimate, waiting, hidden, plain]);
  expect(codesOf(await list(await server.player("Ada"), { own: true, limit: 2 }))).toEqual([ultimate, waiting]);
});

test.each([
  { own: true, live: true },
  { own: true, before: "K7QX2M" },
  { live: true, before: "K7QX2M" },
])("%j is refused", async (fields) => {
  expect(await list(await (await serve()).guest(), fields)).toMatchObject({
    code: "bad_request",
    message: expect.stringContaining("does not go with"),
  });
});
