// Everybody here shares one address, and the limits are the defaults unless a test gives others.
import { expect, test } from "vitest";
import { serveNode } from "../../support/server.js";

const CLASS = 35;
const DAY_MS = 86_400_000;
const LIMITED = { code: "rate_limited", retryAfterMs: expect.any(Number) };

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));
const outcomes = (replies) => [...new Set(replies.map((reply) => reply.code ?? reply.type))];
const wrongCode = (i) => `ZZZ${[...String(i).padStart(3, "0")].map((digit) => "ABCDEFGHJK"[digit]).join("")}`;

/** A node whose allowances refill only by `skip`. */
async function classroom(settings = {}) {
  let skipped = 0;
  const clock = { now: Date.now, monotonic: () => skipped, after: () => () => {} };
  const server = await serveNode({ ...settings, clock });
  return {
    ...server,
    skip: (ms) => (skipped += ms),
    classAsks: async (request) =>
      outcomes(await times(CLASS, async (i) => (await server.player(`Pupil ${i}`)).ask(request))),
  };
}

/** Sends one request on a connection of its own, as a named player or else as a new guest. */
async function visit(server, request, name = undefined) {
  const peer = await (name ? server.player(name) : server.guest());
  const reply = await peer.ask(request);
  await peer.close();
  return reply;
}

/** How many times `attempt` is granted before a limit refuses it. */
async function untilLimited(attempt) {
  for (let granted = 0; granted < 300; granted++) {
    if ((await attempt(granted)).code === "rate_limited") return granted;
  }
  return Infinity;
}

test.each([
  ["watch", "room", "ZZZZZZ"],
  ["tournament.enter", "tournament", "TZZZZZZ"],
])("one wrong code in a repeated %s keeps nobody out, though each try is by a new guest", async (type, field, code) => {
  const server = await classroom();
  const { tournament } = await visit(server, { type: "tournament.create" });
  for (let i = 0; i < 130; i++) await visit(server, { type, [field]: code });
  expect(await server.classAsks({ type: "tournament.enter", tournament: tournament.code })).toEqual(["tournament"]);
});

test("a player who guesses codes is stopped, however they reconnect, and the class gets in", async () => {
  const server = await classroom();
  const { room } = await visit(server, { type: "create" });
  expect(await untilLimited((i) => visit(server, { type: "watch", room: wrongCode(i) }, "Eve"))).toBe(90);
  expect(await visit(server, { type: "watch", room: room.code }, "Eve")).toMatchObject(LIMITED);
  expect(await visit(server, { type: "watch", room: "YYYYYY" }, "Pupil 0")).toMatchObject({ code: "room_not_found" });
  expect(await server.classAsks({ type: "watch", room: room.code })).toEqual(["room"]);
});

test("guessing as a new guest each time gets no more than the address's limit", async () => {
  const server = await classroom();
  expect(await untilLimited((i) => visit(server, { type: "watch", room: wrongCode(i) }))).toBe(120);
});

test.each(["create", "tournament.create"])("a player who loops on %s leaves rooms for the class", async (type) => {
  const server = await classroom();
  expect(await untilLimited(() => visit(server, { type }, "Eve"))).toBe(150);
  server.skip(1000);
  expect(await untilLimited(() => visit(server, { type }, "Eve"))).toBe(10);
  expect(await server.classAsks({ type: "create" })).toEqual(["room"]);
});

test("resign and rematch in a loop is stopped, leaves games for the class, and is allowed again in time", async () => {
  const server = await classroom({ maxGamesPerDay: 160 });
  const eve = await server.player("Eve");
  const { code: room } = await eve.create();
  const again = () => eve.ask({ type: "resign", room }).then(() => eve.ask({ type: "rematch", room }));
  expect(await untilLimited(again)).toBe(119);
  expect(await visit(server, { type: "create" }, "Eve")).toMatchObject(LIMITED);
  expect(await server.classAsks({ type: "create" })).toEqual(["room"]);
  server.skip(DAY_MS);
  expect((await again()).room.game.moves).toEqual([]);
});

test("a game between two people counts once, and goes on past the limit", async () => {
  const server = await classroom({ maxGamesPerDay: 2 });
  const [ada, grace] = [await server.player("Ada"), await server.player("Grace")];
  const { code: room } = await ada.create({ opponent: "friend" });
  await grace.room({ type: "join", room });
  const again = async () => {
    for (const type of ["resign", "rematch", "rematch"]) await ada.room({ type, room });
    return grace.ask({ type: "rematch", room });
  };
  expect((await again()).type).toBe("room");
  await grace.play(room, 5);
  expect(await again()).toMatchObject({ ...LIMITED, message: expect.stringContaining("games") });
  for (const opponent of ["computer", "local", "friend", "anyone"]) {
    expect(await visit(server, { type: "create", opponent })).toMatchObject(LIMITED);
  }
});

test("a tournament counts as one game, and so does each game in it", async () => {
  const server = await classroom({ maxGamesPerDay: 3 });
  const [ada, grace] = [await server.player("Ada"), await server.player("Grace")];
  const { code } = (await ada.ask({ type: "tournament.create", format: "arena" })).tournament;
  const ask = (player, verb) => player.ask({ type: `tournament.${verb}`, tournament: code });
  await ask(ada, "enter");
  await ask(grace, "enter");
  let reply = await ask(ada, "start");
  for (let game = 0; game < 2; game++) {
    await ada.room({ type: "resign", room: reply.tournament.playing[0].room });
    await ask(ada, "enter");
    reply = await ask(grace, "enter");
  }
  expect(reply).toMatchObject(LIMITED);
});

test("lifting the rate limits lifts the limit on games", async () => {
  const server = await classroom({ maxGamesPerDay: 1, rateLimits: false });
  expect(await server.classAsks({ type: "create" })).toEqual(["room"]);
});

test.each([
  ["as one player", (server) => server.player("Eve")],
  ["without saying hello", (server) => server.guest()],
])("a client that keeps connecting %s loses its oldest connections to the class", async (_, connect) => {
  const server = await classroom();
  const ada = await server.player("Ada");
  const oldest = await connect(server);
  for (let i = 0; i < 254; i++) await connect(server);
  expect(await server.classAsks({ type: "create" })).toEqual(["room"]);
  expect(await oldest.closed).toBe(1006);
  expect((await ada.ask({ type: "ping" })).type).toBe("ok");
});

test("a connection that keeps giving a wrong admin secret leaves guesses for the host", async () => {
  const server = await classroom({ adminToken: "the-secret-of-this-test" });
  const guess = async (peer) => {
    await peer.ask({ type: "admin.challenge" });
    return peer.ask({ type: "admin.login", proof: "wrong" });
  };
  const eve = await server.guest();
  expect(await untilLimited(() => guess(eve))).toBe(8);
  expect(await guess(await server.guest())).toMatchObject({ code: "not_allowed" });
});
