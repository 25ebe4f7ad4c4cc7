import { once } from "node:events";
import { ConnectionError } from "@tictactoe/client";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { toServerUrl } from "../../client/api/address.js";
import { sleep } from "../../client/api/async.js";
import { cell } from "../support/cells.js";
import { connect } from "../support/client.js";
import { freePort, relay } from "../support/network.js";
import { newStore, serve } from "../support/server.js";

const WELCOME = {
  type: "welcome",
  protocol: 1,
  serverVersion: "9",
  variants: ["ultimate", "quantum"],
  player: { id: "a", name: "Ada" },
  token: "t",
  rooms: [],
};

/** A server that sends what `answer` returns for each request: text as it is, and objects as replies. */
async function scriptedServer(answer) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => server.close());
  server.on("connection", (socket) =>
    socket.on("message", (data) => {
      const request = JSON.parse(data);
      for (const frame of answer(request, socket)) {
        socket.send(typeof frame === "string" ? frame : JSON.stringify({ ...frame, id: request.id }));
      }
    }),
  );
  await once(server, "listening");
  return `ws://127.0.0.1:${server.address().port}`;
}

test.each([
  ["example.org", "ws://example.org:7333"],
  ["example.org:80", "ws://example.org"],
  [" 10.0.0.1:9 ", "ws://10.0.0.1:9"],
  ["::1", "ws://[::1]:7333"],
  ["::ffff:10.0.0.1", "ws://[::ffff:a00:1]:7333"],
  ["cafe:9", "ws://cafe:9"],
  ["[::1]:9", "ws://[::1]:9"],
  ["http://example.org/", "ws://example.org"],
  ["HTTPS://example.org/game", "wss://example.org/game"],
])("the address %j is %s", (address, url) => expect(toServerUrl(address)).toBe(url));

test.each(["", "ftp://example.org", "a b", "host:port", "ws://user:pass@host"])("%j is no address", (address) => {
  expect(() => toServerUrl(address)).toThrow(ConnectionError);
});

test("with nothing listening, the error names the address and what to try", async () => {
  const address = `localhost:${await freePort()}`;
  await expect(connect(address)).rejects.toThrow(new RegExp(`${address}.*tictactoe serve`));
});

test("what happened while it was away arrives without asking", async () => {
  const server = await serve();
  const network = await relay(server.port);
  const [client, ada] = [await connect(network.url), await server.player("Ada")];
  const { code } = await client.watch((await ada.create()).code);
  network.refuses = true;
  network.cut();
  const room = await ada.play(code, 5);
  network.refuses = false;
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

test("it keeps a tournament's snapshot only while it follows it", async () => {
  const { tournaments } = await connect((await serve()).url);
  const { code } = await tournaments.create();
  await Promise.all([tournaments.leave(code), tournaments.watch(code)]);
  expect(tournaments.latest(code)?.code).toBe(code);
  await tournaments.leave(code.toLowerCase());
  expect(tournaments.latest(code)).toBeUndefined();
});

test("a room that is left and watched again at once keeps its snapshot", async () => {
  const client = await connect((await serve()).url);
  const { code } = await client.create();
  await Promise.all([client.leave(code), client.watch(code)]);
  expect(client.room(code)?.code).toBe(code);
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
  const network = await relay((await serve()).port);
  const client = await connect(network.url, { heartbeatMs: 100 });
  const room = await client.create({ opponent: "local" });
  client.on("status", (status) => status === "reconnecting" && network.cut());
  network.losesReplies = true;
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
  const replies = {
    hello: { ...WELCOME, player: room.players.X },
    watch: { type: "room", room: { ...novel, mood: "sunny" } },
    list: { type: "error", code: "teapot", message: "No." },
  };
  const client = await connect(await scriptedServer(({ type }) => ['{"type":"chat"}', "{", "null", replies[type]]));
  expect(await client.watch(room.code)).toEqual(novel);
  await expect(client.list()).rejects.toMatchObject({ code: "teapot" });
});

test("a variant that it does not know is left out of lists, and asking for such a room says to upgrade", async () => {
  const room = await (await (await serve()).guest()).create();
  const rules = { ...room.rules, variant: "quantum" };
  const [novel, match] = [
    { ...room, code: "NOVEL1", rules },
    { rules: room.rules, turnSeconds: null },
  ];
  const record = { ...room, ...room.game, endedAt: "2025-01-01T00:00:00.000Z" };
  const replies = {
    hello: WELCOME,
    list: { type: "rooms", rooms: [novel, room], waiting: [{ ...match, rules }, match] },
    history: { type: "games", games: [{ ...record, rules }, record], totals: { wins: 0, losses: 0, draws: 2 } },
    watch: { type: "room", room: novel },
  };
  const client = await connect(await scriptedServer(({ type }) => [replies[type]]));
  expect(await client.liveRooms()).toEqual({ rooms: [room], waiting: [match] });
  expect((await client.history()).games.map((game) => game.rules)).toEqual([room.rules]);
  await expect(client.watch(novel.code)).rejects.toThrow("Try upgrading it");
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

test("onStatus hears that the store is down before connect resolves, and then that it is back", async () => {
  const storeDown = { type: "error", code: "unavailable", message: "No store.", retryAfterMs: 1, storeDown: true };
  const replies = [storeDown, storeDown, WELCOME];
  const url = await scriptedServer(() => [replies.shift()]);
  const heard = [];
  await connect(url, { onStatus: (status, refusal) => heard.push([status, refusal?.storeDown]) });
  expect(heard).toEqual([
    ["delayed", true],
    ["connected", undefined],
  ]);
});

test("a refused hello is repeated on the first connection, but on a reconnection it moves on, and backs off", async () => {
  const storeDown = { type: "error", code: "unavailable", message: "No store.", retryAfterMs: 1, storeDown: true };
  const replies = [storeDown, storeDown, WELCOME, ...Array(14).fill(storeDown), WELCOME];
  const [sockets, times, heard] = [[], [], []];
  const url = await scriptedServer((_, socket) => {
    sockets.push(socket);
    times.push(performance.now());
    return [replies.shift()];
  });
  const client = await connect(url);
  expect(new Set(sockets).size).toBe(1);
  client.on("status", (status) => heard.push(status));
  client.on("delay", ({ storeDown = false }) => heard.push({ storeDown }));
  sockets[0].close(1012);
  await new Promise((resolve) => client.on("status", (status) => status === "connected" && resolve()));
  expect([sockets.length, new Set(sockets).size]).toEqual([18, 16]);
  expect(times.at(-1) - times.at(-2)).toBeGreaterThanOrEqual(400);
  expect(heard).toEqual(["reconnecting", "delayed", { storeDown: true }, "connected"]);
});

test("a delay is reported again when its cause changes", async () => {
  const busy = { type: "error", code: "unavailable", message: "Not now.", retryAfterMs: 1 };
  const replies = [WELCOME, busy, busy, { ...busy, storeDown: true }, { type: "rooms", rooms: [] }];
  const client = await connect(await scriptedServer(() => [replies.shift()]));
  const heard = [];
  client.on("status", (status) => heard.push(status));
  client.on("delay", ({ storeDown = false }) => heard.push({ storeDown }));
  await client.list();
  expect(heard).toEqual(["delayed", { storeDown: false }, "delayed", { storeDown: true }, "connected"]);
});

test("when beforeHello throws, the token is not sent and the client closes with its message", async () => {
  const tokens = [];
  const url = await scriptedServer(({ token }) => {
    tokens.push(token);
    return [WELCOME];
  });
  const network = await relay(Number(new URL(url).port));
  let isAllowed = true;
  const beforeHello = () => {
    if (!isAllowed) throw new Error("Not here.");
  };
  const client = await connect(network.url, { token: "first", beforeHello });
  isAllowed = false;
  network.cut();
  const refusal = { name: "ConnectionError", message: "Not here." };
  await expect(client.list()).rejects.toMatchObject(refusal);
  await expect(connect(url, { token: "second", beforeHello })).rejects.toMatchObject(refusal);
  expect([client.status, tokens]).toEqual(["closed", ["first"]]);
});

test("sleep ends after its time, or at once with the reason of an abort", async () => {
  const stopping = new AbortController();
  await sleep(1, stopping.signal);
  const sleeping = sleep(60_000, stopping.signal);
  stopping.abort(new Error("Stopped."));
  await expect(sleeping).rejects.toThrow("Stopped.");
  await expect(sleep(60_000, stopping.signal)).rejects.toThrow("Stopped.");
});
