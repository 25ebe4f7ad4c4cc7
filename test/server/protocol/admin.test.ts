import { expect, test } from "vitest";
import { adminProof } from "../../../server/admin/access.js";
import { hostOf, logIn, SECRET } from "../../support/admin.js";
import { ManualClock } from "../../support/clock.js";
import { act, idOf, pairingOf, untilTournament } from "../../support/entrants.js";
import { serve, serveNode } from "../../support/server.js";

const SOMEBODY = "a".repeat(22);
const closing = (peer, code) => peer.until(({ type, room }) => type === "closed" && room === code);

function keptLog() {
  const lines = [];
  const method = (level) => (fields, msg) => lines.push({ level, msg, ...fields });
  return { lines, debug: method("debug"), info: method("info"), warn: method("warn"), error: method("error") };
}

/** A started round-robin of two, with its first game in progress. */
async function runningTournament(server) {
  const [organiser, ada, grace] = [
    await server.player("Org"),
    await server.player("Ada"),
    await server.player("Grace"),
  ];
  const { code } = await act(organiser, "create", undefined, { turnSeconds: 600 });
  for (const peer of [ada, grace]) await act(peer, "enter", code);
  const { room } = pairingOf(await act(organiser, "start", code), ada);
  await ada.room({ type: "join", room });
  return { organiser, ada, grace, code, room };
}

test("without the secret, nobody may do anything, even from this computer", async () => {
  const server = await serve({ adminToken: SECRET });
  const ada = await server.player("Ada");
  const { code } = await ada.create();
  const stranger = await server.guest();
  expect(await logIn(stranger, "a guess")).toMatchObject({ code: "not_allowed" });
  for (const name of ["players", "rooms", "tournaments", "close", "closePlayer", "name", "erase"]) {
    const reply = await stranger.ask({ type: `admin.${name}`, codes: [code], player: idOf(ada) });
    expect(reply).toMatchObject({ type: "error", code: "not_allowed" });
  }
  expect((await ada.play(code, 5)).version).toBe(2);
});

test.each([undefined, ""])("a server whose secret is %j lets nobody in", async (adminToken) => {
  const peer = await (await serveNode({ adminToken })).guest();
  expect(await logIn(peer, "")).toMatchObject({ code: "not_allowed", message: expect.stringContaining("no admin") });
  expect(await peer.ask({ type: "admin.players" })).toMatchObject({ code: "not_allowed" });
});

test("a proof that was overheard is of no use", async () => {
  const server = await serveNode({ adminToken: SECRET });
  const [host, listener] = [await server.guest(), await server.guest()];
  const proof = adminProof(SECRET, (await host.ask({ type: "admin.challenge" })).result.challenge);
  expect(await host.ask({ type: "admin.login", proof })).toMatchObject({ type: "ok" });
  expect(await listener.ask({ type: "admin.login", proof })).toMatchObject({ code: "not_allowed" });
  await listener.ask({ type: "admin.challenge" });
  expect(await listener.ask({ type: "admin.login", proof })).toMatchObject({ code: "not_allowed" });
});

test("an address gets ten guesses, however it reconnects and with limits lifted, and others are not held up", async () => {
  const clock = new ManualClock();
  const server = await serveNode({
    store: ":memory:",
    clock,
    adminToken: SECRET,
    rateLimits: false,
    trustProxy: ["loopback"],
  });
  const from = (address) => server.guest({ headers: { "X-Forwarded-For": address } });
  for (let guess = 0; guess < 10; guess++) {
    expect(await logIn(await from("192.0.2.1"), `guess ${guess}`)).toMatchObject({ code: "not_allowed" });
  }
  const refusal = await logIn(await from("192.0.2.1"));
  expect(refusal).toMatchObject({ code: "rate_limited" });
  expect(await logIn(await from("192.0.2.2"))).toMatchObject({ type: "ok" });
  await clock.advance(refusal.retryAfterMs + 1);
  expect(await logIn(await from("192.0.2.1"))).toMatchObject({ type: "ok" });
});

test("actions and wrong guesses are logged, and no secret is", async () => {
  const log = keptLog();
  const server = await serveNode({ adminToken: SECRET, log });
  await logIn(await server.guest(), "nearly-the-secret");
  const host = await hostOf(server);
  await host.ask("close", { codes: ["K7QX2M"] });
  await host.ask("erase", { player: SOMEBODY });
  const address = "127.0.0.1";
  expect(log.lines.filter(({ msg }) => /admin|erased|limit/.test(msg))).toMatchObject([
    { level: "info", address, limit: expect.stringContaining("admin secret") },
    { level: "info", address, action: "admin.close", codes: ["K7QX2M"] },
    { level: "info", address, action: "admin.erase", player: SOMEBODY },
    { level: "info", msg: "player erased", player: SOMEBODY, games: 0 },
  ]);
  expect(JSON.stringify(log.lines)).not.toMatch(/the-secret/);
});

test("players lists who is connected to any node, once each, and not the host", async () => {
  const server = await serve({ adminToken: SECRET });
  const [ada, , grace] = [await server.player("Ada"), await server.player("Ada"), await server.player("Grace")];
  const host = await hostOf(server);
  const adaRow = { id: idOf(ada), name: "Ada", address: "127.0.0.1", connections: 2 };
  const rows = (await host.list("players")).sort((a, b) => a.name.localeCompare(b.name));
  expect(rows).toEqual([adaRow, { ...adaRow, id: idOf(grace), name: "Grace", connections: 1 }]);
  await grace.close();
  await expect.poll(() => host.list("players")).toEqual([adaRow]);
});

test("long lists come in pages that leave nothing out", { timeout: 120_000 }, async () => {
  const server = await serve({ adminToken: SECRET, rateLimits: false });
  const [ids, codes] = [[], []];
  for (let at = 0; at < 520; at += 40) {
    const peers = await Promise.all(Array.from({ length: 40 }, (_, index) => server.player(`P${at + index}`)));
    ids.push(...peers.map(idOf));
    codes.push(...(await Promise.all(peers.map(async (peer) => (await peer.create()).code))));
  }
  const host = await hostOf(server);
  expect((await host.ask("players")).next).toBeDefined();
  expect((await host.list("players")).map(({ id }) => id)).toEqual(ids.sort());
  expect(new Set((await host.list("rooms")).map(({ code }) => code))).toEqual(new Set(codes));
  expect(await host.ask("rooms", { after: "no cursor" })).toEqual({ rooms: [] });
});

test("rooms lists waiting, private and finished rooms too, and who is there", async () => {
  const server = await serve({ adminToken: SECRET });
  const [ada, grace, spectator] = [await server.player("Ada"), await server.player("Grace"), await server.guest()];
  const waiting = await ada.create({ opponent: "friend", private: true });
  const finished = await ada.create({ rules: { variant: "ultimate" } });
  await ada.room({ type: "resign", room: finished.code });
  const running = await grace.room({ type: "join", room: (await ada.create({ opponent: "friend" })).code });
  await spectator.watch(running.code);
  await grace.close();

  const host = await hostOf(server);
  const X = { id: idOf(ada), name: "Ada", connected: true };
  const byCode = async () => Object.fromEntries((await host.list("rooms")).map((room) => [room.code, room]));
  await expect.poll(byCode).toMatchObject({
    [waiting.code]: { state: "waiting", private: true, players: { X, O: null } },
    [finished.code]: { state: "finished", players: { X, O: { id: null } } },
    [running.code]: { state: "running", spectators: 1, players: { X, O: { name: "Grace", connected: false } } },
  });
});

test("closing a room tells its followers on every node, and its game counts for nobody", async () => {
  const server = await serve({ adminToken: SECRET });
  const [ada, grace, spectator] = [await server.player("Ada"), await server.player("Grace"), await server.guest()];
  const { code } = await grace.room({ type: "join", room: (await ada.create({ opponent: "friend" })).code });
  await spectator.watch(code);
  const host = await hostOf(server);
  const codes = [code.toLowerCase(), code, "222222", "T222222", "no code"];
  expect(await host.ask("close", { codes })).toEqual({ closed: [code], unknown: ["222222", "T222222", "NO CODE"] });
  for (const peer of [ada, grace, spectator]) expect(await closing(peer, code)).toMatchObject({ reason: "removed" });
  expect(await ada.ask({ type: "join", room: code })).toMatchObject({ code: "room_not_found" });
  expect(await grace.ask({ type: "history" })).toMatchObject({ games: [], totals: { wins: 0, losses: 0 } });
});

test("closing a tournament closes its games in progress", async () => {
  const server = await serve({ adminToken: SECRET });
  const { organiser, ada, code, room } = await runningTournament(server);
  const host = await hostOf(server);
  expect(await host.list("tournaments")).toMatchObject([{ code, organiser: idOf(organiser), entrants: 2 }]);
  await host.ask("close", { codes: [code] });
  expect(await closing(organiser, code)).toMatchObject({ reason: "removed" });
  expect(await closing(ada, room)).toMatchObject({ reason: "removed" });
  expect([await host.list("tournaments"), await host.list("rooms")]).toEqual([[], []]);
});

test("a tournament's game that is closed is played again", async () => {
  const server = await serve({ adminToken: SECRET });
  const { organiser, ada, grace, code, room } = await runningTournament(server);
  const since = organiser.messages.length;
  await (await hostOf(server)).ask("close", { codes: [room] });
  await untilTournament(organiser, ({ playing }) => playing.length === 0, since);
  await act(ada, "enter", code);
  expect(await act(grace, "enter", code)).toMatchObject({ played: 0, playing: [{ room: expect.any(String) }] });
});

test("closing by player takes all of their rooms and tournaments, and leaves their history and other people's", async () => {
  const server = await serve({ adminToken: SECRET, maxFollowedRooms: 200, maxRoomBurst: 400 });
  const troll = await server.player("Troll");
  for (let count = 0; count < 150; count++) await troll.create({ opponent: "friend" });
  await troll.room({ type: "resign", room: (await troll.create()).code });
  await act(troll, "create");
  const lookAlike = await server.player(idOf(troll));
  const own = await lookAlike.create();
  const entered = await act(troll, "enter", (await act(lookAlike, "create")).code);

  const host = await hostOf(server);
  expect(await host.ask("closePlayer", { player: idOf(troll) })).toEqual({ rooms: 151, tournaments: 1 });
  expect(await host.list("rooms")).toMatchObject([{ code: own.code }]);
  expect(await host.list("tournaments")).toMatchObject([{ code: entered.code }]);
  expect((await troll.ask({ type: "history" })).games).toHaveLength(1);
  expect(await host.peer.ask({ type: "admin.closePlayer", player: "" })).toMatchObject({ code: "bad_request" });
});

test("a player's name is found from a connection, a room, a finished game or a tournament", async () => {
  const server = await serve({ adminToken: SECRET });
  const host = await hostOf(server);
  const names = ["Here", "Seated", "Played", "Entered"];
  const peers = await Promise.all(names.map((name) => server.player(name)));
  const [here, seated, played, entered] = peers;
  await seated.create();
  await played.room({ type: "resign", room: (await played.create()).code });
  await act(entered, "enter", (await act(here, "create")).code);
  await Promise.all([seated, played, entered].map((peer) => peer.close()));
  await expect.poll(() => host.list("players")).toHaveLength(1);
  const found = await Promise.all([...peers.map(idOf), SOMEBODY].map((player) => host.ask("name", { player })));
  expect(found).toEqual([...names.map((name) => ({ name })), {}]);
});
