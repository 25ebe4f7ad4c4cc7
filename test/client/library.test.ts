import { once } from "node:events";
import { Client, ConnectionError } from "@tictactoe/client";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { toServerUrl } from "../../client/api/address.js";
import { backoffMs } from "../../client/api/backoff.js";
import { cell } from "../support/cells.js";
import { freePort, relay } from "../support/network.js";
import { newStore, serve } from "../support/server.js";

async function connect(server, options) {
  const client = await Client.connect({ server, ...options });
  onTestFinished(() => client.close());
  return client;
}

test.each([
  ["example.org", "ws://example.org:7333"],
  ["example.org:80", "ws://example.org"],
  [" 10.0.0.1:9 ", "ws://10.0.0.1:9"],
  ["::1", "ws://[::1]:7333"],
  ["[::1]:9", "ws://[::1]:9"],
  ["http://example.org/", "ws://example.org"],
  ["HTTPS://example.org/game", "wss://example.org/game"],
])("the address %j is %s", (address, url) => expect(toServerUrl(address)).toBe(url));

test.each(["", "ftp://example.org", "a b", "host:port", "ws://user:pass@host"])("%j is no address", (address) => {
  expect(() => toServerUrl(address)).toThrow(ConnectionError);
});

test("waits between tries grow, are capped, and are spread", () => {
  expect([0, 11, 12, 13, 50].map((attempt) => backoffMs(attempt, () => 1))).toEqual([100, 100, 200, 400, 5000]);
  expect(backoffMs(50, () => 0)).toBe(2500);
});

test("with nothing listening, the error names the address and what to try", async () => {
  const address = `localhost:${await freePort()}`;
  await expect(connect(address)).rejects.toThrow(new RegExp(`${address}.*tictactoe serve`));
});

test("a move whose reply is lost is sent again, and counts once", async () => {
  const server = await serve();
  const line = await relay(server.port);
  const [client, spectator] = [await connect(line.url), await server.guest()];
  const statuses = [];
  client.on("status", (status) => statuses.push(status));
  const room = await client.create({ opponent: "local" });
  await spectator.watch(room.code);

  line.losesReplies = true;
  const moving = client.move(room, cell(5));
  await spectator.untilRoom(({ version }) => version === 2);
  line.cut();
  expect(await moving).toMatchObject({ version: 2, game: { moves: [[1, 1]] } });
  expect(statuses).toEqual(["reconnecting", "connected"]);
});

test("a create whose reply is lost finds its room, and opens no second one", async () => {
  const server = await serve();
  const line = await relay(server.port);
  const [client, guest] = [await connect(line.url), await server.guest()];
  const earlier = await client.create();
  const listed = async () => (await guest.ask({ type: "list" })).rooms.map(({ code }) => code);

  line.losesReplies = true;
  const creating = client.create();
  await expect.poll(listed).toHaveLength(2);
  line.cut();
  const { code } = await creating;
  expect(await listed()).toEqual([code, earlier.code]);
});

test("a create that never arrived is sent again, not mistaken for an earlier room", async () => {
  const server = await serve();
  const line = await relay(server.port);
  const client = await connect(line.url);
  const earlier = await client.create();
  await client.leave(earlier.code);
  line.cut();
  expect((await client.create()).code).not.toBe(earlier.code);
});

test("what happened while it was away arrives without asking", async () => {
  const server = await serve();
  const line = await relay(server.port);
  const [client, ada] = [await connect(line.url), await server.player("Ada")];
  const { code } = await client.watch((await ada.create()).code);
  line.refuses = true;
  line.cut();
  const room = await ada.play(code, 5);
  line.refuses = false;
  expect(await new Promise((resolve) => client.on("room", resolve))).toEqual(room);
});

test("a refusal carries its code, and closing ends a request that was waiting for the server", async () => {
  const server = await serve();
  const client = await connect(server.url);
  await expect(client.join("ZZZZZZ")).rejects.toMatchObject({ name: "RequestError", code: "room_not_found" });
  await server.close();
  const listing = client.list().catch((error) => error);
  await client.close();
  expect(await listing).toBeInstanceOf(ConnectionError);
});

test("it waits out a rate limit, and says that it is waiting", async () => {
  const client = await connect((await serve({ maxRequestsPerSecond: 20, maxRequestBurst: 1 })).url);
  const statuses = new Set();
  client.on("status", (status) => statuses.add(status));
  let room = await client.create({ level: "classic" });
  for (const number of [5, 2, 8]) room = await client.move(room, cell(number));
  expect(room.game.state).toBe("X_WON");
  expect([...statuses]).toEqual(["delayed", "connected"]);
});

test("it notices a server that has gone silent, and carries on through a new connection", async () => {
  const line = await relay((await serve()).port);
  const client = await connect(line.url, { heartbeatMs: 100 });
  const room = await client.create({ opponent: "local" });
  client.on("status", (status) => status === "reconnecting" && line.cut());
  line.losesReplies = true;
  expect((await client.move(room, cell(5))).version).toBe(2);
});

test("a server that is full says so", async () => {
  const server = await serve({ maxConnections: 1 });
  await connect(server.url);
  await expect(connect(server.url)).rejects.toMatchObject({
    message: expect.stringContaining("full"),
    retryAfterMs: 2000,
  });
});

test("30 bots behind one address all finish their games on the default limits", async () => {
  const server = await serve();
  const playFive = async () => {
    const client = await connect(server.url);
    client.on("status", (status) => expect(status).toBe("closed"));
    let room = await client.create({ level: "classic" });
    for (let game = 0; game < 5; game++) {
      for (const number of [5, 2, 8]) room = await client.move(room, cell(number));
      room = await client.rematch(room);
    }
    return room.players.X.wins;
  };
  expect(await Promise.all(Array.from({ length: 30 }, playFive))).toEqual(Array(30).fill(5));
});

test("it tolerates what a newer server might send", async () => {
  const room = await (await (await serve()).guest()).create();
  const novel = { ...room, opponent: "team", players: { ...room.players, O: { ...room.players.O, level: "zen" } } };
  const newer = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => newer.close());
  newer.on("connection", (socket) =>
    socket.on("message", (data) => {
      const { type, id } = JSON.parse(data);
      const replies = {
        hello: { type: "welcome", protocol: 1, serverVersion: "9", player: room.players.X, token: "t", rooms: [] },
        watch: { type: "room", room: { ...novel, mood: "sunny" } },
        list: { type: "error", code: "teapot", message: "No." },
      };
      for (const frame of ['{"type":"chat"}', "{", "null", JSON.stringify({ ...replies[type], id })])
        socket.send(frame);
    }),
  );
  await once(newer, "listening");
  const client = await connect(`127.0.0.1:${newer.address().port}`);
  expect(await client.watch(room.code)).toEqual(novel);
  await expect(client.list()).rejects.toMatchObject({ code: "teapot" });
});

test("a room that cannot be followed again holds up no game", async () => {
  const store = newStore();
  const first = await serve({ store });
  const [client, ada] = [await connect(first.url), await first.player("Ada")];
  const own = await client.create({ level: "classic" });
  await client.watch((await ada.create()).code);
  await first.close();
  await serve({ store, port: first.port, maxFollowedRooms: 1 });
  expect((await client.move(own, { row: 1, col: 1 })).version).toBe(2);
});

test("a server that is full is waited for on the same connection, so a waiting quick match stays", async () => {
  const client = await connect((await serve({ maxRooms: 1 })).url);
  const waiting = await client.create({ opponent: "anyone" });
  const [closings, statuses] = [[], []];
  client.on("closed", (closed) => closings.push(closed));
  client.on("status", (status) => statuses.push(status));
  const creating = client.create();
  await expect.poll(() => statuses).toEqual(["delayed"]);
  await expect
    .poll(async () => (await fetch(`${client.url.replace("ws", "http")}/metrics`)).text())
    .toMatch(/code="unavailable"} 2/);
  expect((await client.watch(waiting.code)).code).toBe(waiting.code);
  await client.leave(waiting.code);
  expect([(await creating).opponent, closings.map(({ reason }) => reason)]).toEqual(["computer", []]);
});
