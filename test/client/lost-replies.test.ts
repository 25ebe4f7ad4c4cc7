// Whichever half of an exchange is lost, a request counts once and is reported as it turned out.
import { expect, test } from "vitest";
import { BEATS_CLASSIC, cell } from "../support/cells.js";
import { connect } from "../support/client.js";
import { relay } from "../support/network.js";
import { serve } from "../support/server.js";

/** Ada's client behind a relay, and Ada again on a direct connection. */
async function adaTwice() {
  const server = await serve();
  const network = await relay(server.port);
  const elsewhere = await server.player("Ada");
  const client = await connect(network.url, { name: "Ada", token: elsewhere.welcome.token });
  return { server, network, client, elsewhere };
}

/** The same, in a room that both follow, after some moves. */
async function adaTwiceIn(options, ...numbers) {
  const { client, elsewhere, ...rest } = await adaTwice();
  let room = await client.create(options);
  for (const number of numbers) room = await client.move(room, cell(number));
  await elsewhere.watch(room.code);
  const untilChanged = () => elsewhere.untilRoom(({ version }) => version > room.version);
  return { ...rest, client, elsewhere, room, untilChanged };
}

/** Makes a request while the relay loses "Requests" or "Replies", and cuts the connection after `meanwhile`. */
async function losing(what, network, request, meanwhile) {
  network[`loses${what}`] = true;
  const outcome = request().catch((error) => error);
  // The client writes to its socket in the same turn of the event loop.
  await new Promise(setImmediate);
  await meanwhile?.();
  network.cut();
  return outcome;
}

const LOCAL = { opponent: "local" };
const CLASSIC = { level: "classic" };

test("a move whose reply is lost is sent again, and counts once", async () => {
  const server = await serve();
  const network = await relay(server.port);
  const [client, spectator] = [await connect(network.url), await server.guest()];
  const statuses = [];
  client.on("status", (status) => statuses.push(status));
  const room = await client.create({ opponent: "local" });
  await spectator.watch(room.code);

  network.losesReplies = true;
  const moving = client.move(room, cell(5));
  await spectator.untilRoom(({ version }) => version === 2);
  network.cut();
  expect(await moving).toMatchObject({ version: 2, game: { moves: [[1, 1]] } });
  expect(statuses).toEqual(["reconnecting", "connected"]);
});

test("a create whose reply is lost finds its room, and opens no second one", async () => {
  const server = await serve();
  const network = await relay(server.port);
  const [client, guest] = [await connect(network.url), await server.guest()];
  const earlier = await client.create();
  const listed = async () => (await guest.ask({ type: "list" })).rooms.map(({ code }) => code);

  network.losesReplies = true;
  const creating = client.create();
  await expect.poll(listed).toHaveLength(2);
  network.cut();
  const { code } = await creating;
  expect(await listed()).toEqual([code, earlier.code]);
});

test("a create that never arrived is sent again, not mistaken for an earlier room", async () => {
  const server = await serve();
  const network = await relay(server.port);
  const client = await connect(network.url);
  const earlier = await client.create();
  await client.leave(earlier.code);
  network.cut();
  expect((await client.create()).code).not.toBe(earlier.code);
});

test.each([
  ["at one keyboard", LOCAL, 1],
  ["against the computer", CLASSIC, 2],
])("an undo %s whose reply is lost is reported as done, and counts once", async (_, options, movesLeft) => {
  const { network, client, room, untilChanged } = await adaTwiceIn(options, 5, 2);
  const undone = await losing("Replies", network, () => client.undo(room), untilChanged);
  expect([undone.version, undone.game?.moves.length]).toEqual([room.version + 1, movesLeft]);
});

test("an undo whose reply is lost is done, though play has gone on elsewhere", async () => {
  const { network, client, elsewhere, room, untilChanged } = await adaTwiceIn(LOCAL, 5, 2);
  const playOn = () => untilChanged().then(() => elsewhere.play(room.code, 9, 1));
  const undone = await losing("Replies", network, () => client.undo(room), playOn);
  expect(undone.game?.board).toEqual(["X..", ".X.", "..O"]);
});

test("an undo whose reply is lost is done in a room that is not followed, and it stays unfollowed", async () => {
  const { network, client, room, untilChanged } = await adaTwiceIn(LOCAL, 5);
  await client.leave(room.code);
  const undone = await losing("Replies", network, () => client.undo(room), untilChanged);
  expect([undone.game?.moves, client.room(room.code)]).toEqual([[], undefined]);
});

test("an undo that never arrived is sent again", async () => {
  const { network, client, room } = await adaTwiceIn(LOCAL, 5, 2);
  expect((await losing("Requests", network, () => client.undo(room))).game?.moves).toEqual([[1, 1]]);
});

test("an undo that never arrived is stale if a move was made meanwhile", async () => {
  const { network, client, elsewhere, room } = await adaTwiceIn(LOCAL, 5);
  const playOn = () => elsewhere.play(room.code, 1);
  expect(await losing("Requests", network, () => client.undo(room), playOn)).toMatchObject({ code: "stale" });
  expect((await elsewhere.watch(room.code)).game.moves).toHaveLength(2);
});

test("a second undo of one snapshot is stale, whether or not its reply is lost", async () => {
  const { network, client, room } = await adaTwiceIn(LOCAL, 5, 2);
  await client.undo(room);
  await expect(client.undo(room)).rejects.toMatchObject({ code: "stale" });
  expect(await losing("Replies", network, () => client.undo(room))).toMatchObject({ code: "stale" });
});

test("an undo is stale if one from elsewhere came first, though the client has not heard of it", async () => {
  const { client, elsewhere, room } = await adaTwiceIn(LOCAL, 5, 2);
  await client.leave(room.code);
  await elsewhere.room({ type: "undo", room: room.code });
  await expect(client.undo(room)).rejects.toMatchObject({ code: "stale" });
});

test.each([
  ["an untimed", LOCAL],
  ["a timed", { ...CLASSIC, turnSeconds: 60 }],
])("in %s game, a move whose reply is lost and that is undone elsewhere is not played again", async (_, options) => {
  const { network, client, elsewhere, room, untilChanged } = await adaTwiceIn(options);
  const undo = () => untilChanged().then(() => elsewhere.room({ type: "undo", room: room.code }));
  expect(await losing("Replies", network, () => client.move(room, cell(5)), undo)).toMatchObject({ code: "stale" });
  expect((await elsewhere.watch(room.code)).game.moves).toEqual([]);
});

test("a move that never arrived is played, though its snapshot is from before an undo", async () => {
  const { network, client, room } = await adaTwiceIn(LOCAL);
  await client.undo(await client.move(room, cell(1)));
  expect((await losing("Requests", network, () => client.move(room, cell(5)))).game?.moves).toEqual([[1, 1]]);
});

test("a move made on the snapshot of a waiting room is reported as done when its reply is lost", async () => {
  const { server, network, client, elsewhere, room } = await adaTwiceIn({ opponent: "friend" });
  const started = new Promise((resolve) => client.on("room", resolve));
  await (await server.player("Grace")).room({ type: "join", room: room.code });
  await started;
  const untilMoved = () => elsewhere.untilRoom(({ game }) => game?.moves.length === 1);
  const moved = await losing("Replies", network, () => client.move(room, cell(5)), untilMoved);
  expect(moved.game?.moves).toEqual([[1, 1]]);
});

test("a join whose reply is lost has its seat, and follows the room", async () => {
  const { server, network, client } = await adaTwice();
  const grace = await server.player("Grace");
  const { code } = await grace.create({ opponent: "friend" });
  const untilSeated = () => grace.untilRoom(({ game }) => game);
  expect((await losing("Replies", network, () => client.join(code), untilSeated)).players?.O.name).toBe("Ada");
  const pushed = new Promise((resolve) => client.on("room", resolve));
  expect(await grace.play(code, 5)).toEqual(await pushed);
});

test("a leave that closed a waiting room is done when its reply is lost", async () => {
  const { network, client, elsewhere, room } = await adaTwiceIn({ opponent: "friend" });
  const untilClosed = () => elsewhere.until(({ type }) => type === "closed");
  expect(await losing("Replies", network, () => client.leave(room.code), untilClosed)).toBeUndefined();
  expect(client.room(room.code)).toBeUndefined();
});

test("a resign whose reply is lost does not resign the next game", async () => {
  const { network, client, elsewhere, room, untilChanged } = await adaTwiceIn(CLASSIC);
  const rematch = () => untilChanged().then(() => elsewhere.room({ type: "rematch", room: room.code }));
  const after = await losing("Replies", network, () => client.resign(room), rematch);
  expect(after).toMatchObject({ game: { state: "PLAYING" }, players: { O: { wins: 1 } } });
});

test("a rematch whose reply is lost starts one game", async () => {
  const { network, client, room, untilChanged } = await adaTwiceIn(CLASSIC, ...BEATS_CLASSIC);
  const after = await losing("Replies", network, () => client.rematch(room), untilChanged);
  expect(after).toMatchObject({ version: room.version + 1, game: { state: "PLAYING" } });
});

test("a lost create is not mistaken for a room like it, which the same player has opened elsewhere", async () => {
  const { network, client, elsewhere } = await adaTwice();
  const openAnother = () => elsewhere.create(CLASSIC);
  const { code } = await losing("Requests", network, () => client.create(CLASSIC), openAnother);
  const other = await elsewhere.untilRoom(() => true);
  expect((await client.list()).map((room) => room.code).sort()).toEqual([code, other.code].sort());
});

test("creates that are in flight together each get their own room when the replies are lost", async () => {
  const { network, client, elsewhere } = await adaTwice();
  const listed = async () => (await elsewhere.ask({ type: "list" })).rooms.map(({ code }) => code).sort();
  const createBoth = () => Promise.all(["X", "O"].map((symbol) => client.create({ symbol })));
  const [asX, asO] = await losing("Replies", network, createBoth, () => expect.poll(listed).toHaveLength(2));
  expect([asX.players.X.name, asO.players.O.name]).toEqual(["Ada", "Ada"]);
  expect(await listed()).toEqual([asX.code, asO.code].sort());
});

test("a caller's own key finds the same room from a later client", async () => {
  const { server, client } = await adaTwice();
  const { code } = await client.create({ key: "round-1" });
  const later = await connect(server.url, { token: client.token });
  expect((await later.create({ key: "round-1" })).code).toBe(code);
});
