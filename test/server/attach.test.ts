import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { attachServer } from "@tictactoe/server";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { SILENT } from "../../server/support/log.js";
import { selfSigned } from "../support/certificate.js";
import { connect } from "../support/client.js";
import { expectPage } from "../support/page.js";
import { Peer } from "../support/peer.js";
import { hasProgram } from "../support/programs.js";
import { newStore } from "../support/server.js";

/** Somebody's own server, which answers with what it was asked. */
async function ownSite() {
  const server = http.createServer(async (request, response) =>
    response.end(`own ${request.method} ${request.url} ${await text(request)}`.trim()),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return {
    server,
    host,
    get: async (path) => (await fetch(`http://${host}${path}`)).text(),
    async attach(options) {
      const game = await attachServer(server, { store: ":memory:", ...options });
      onTestFinished(() => game.close());
      return game;
    },
  };
}

test.each(["/games/ttt", "/games/ttt/"])("under %s it serves the page, the health checks and games", async (path) => {
  const { host, get, attach } = await ownSite();
  expect((await attach({ path })).path).toBe("/games/ttt/");
  await expectPage(`http://${host}/games/ttt/`);
  expect(await get("/games/ttt/readyz?x")).toBe("ready\n");
  expect(await get("/games/ttt/")).toContain(`tictactoe play --server ws://${host}/games/ttt/\n`);
  expect((await fetch(`http://${host}/games/ttt?a=1`)).url).toBe(`http://${host}/games/ttt/?a=1`);
  for (const address of [`ws://${host}/games/ttt`, `http://${host}/games/ttt/`]) {
    expect((await (await connect(address)).create()).version).toBe(1);
  }
  await expect(Peer.connect(`ws://${host}/games/ttt/`, { origin: "http://other.test" })).rejects.toThrow("403");
});

test("every other route stays the server's own, and so does /metrics unless it is asked for", async () => {
  const { get, attach } = await ownSite();
  await attach({ path: "/ttt" });
  await attach({ path: "/ttt/measured", metrics: true });
  for (const path of ["/", "/healthz", "/tttx", "/tttx/", "/ttt/rules", "/ttt/metrics", "/a/ttt/"]) {
    expect(await get(path)).toBe(`own GET ${path}`);
  }
  expect(await get("/ttt/measured/metrics")).toContain("tictactoe_connections");
});

test("a link that lost its # leads to the room, unless the path could be the server's own", async () => {
  const { host, get, attach } = await ownSite();
  await attach({ path: "/ttt" });
  await attach({});
  for (const path of ["/ttt/K7QX2M", "/ttt/%23k7qx2m.", "/%23K7QX2M"]) {
    const { headers } = await fetch(`http://${host}${path}`, { redirect: "manual" });
    expect(headers.get("location")).toBe("./#K7QX2M");
  }
  for (const path of ["/ttt/search", "/SEARCH"]) expect(await get(path)).toBe(`own GET ${path}`);
});

test("at the root, too, it takes only its own routes", async () => {
  const { host, get, attach } = await ownSite();
  await attach({});
  await expectPage(`http://${host}/`);
  expect(await get("/api")).toBe("own GET /api");
  expect((await (await connect(host)).create()).version).toBe(1);
});

test.each(["before", "after"])("listeners added %s it get their own upgrades, and none of the game's", async (when) => {
  const { server, host, get, attach } = await ownSite();
  if (when === "after") await attach({ path: "/ttt" });
  const seen = [];
  server.on("request", ({ url }) => seen.push(url));
  // This one refuses every path but its own.
  new WebSocketServer({ server, path: "/chat" }).on("connection", (socket) => socket.send('{"type":"chat"}'));
  if (when === "before") await attach({ path: "/ttt" });

  expect(await (await Peer.connect(`ws://${host}/chat`)).until(() => true)).toEqual({ type: "chat" });
  expect((await (await Peer.connect(`ws://${host}/ttt/`)).create()).version).toBe(1);
  await get("/ttt/healthz");
  await get("/news");
  expect(seen).toEqual(["/news"]);
});

test("a server that takes no upgrades still gets an offer of one as a request, with its body", async () => {
  const { host, attach } = await ownSite();
  await attach({ path: "/ttt" });
  const offer = async (method, path, body) => {
    const headers = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c" };
    const [response] = await once(http.request(`http://${host}${path}`, { method, headers }).end(body), "response");
    return text(response);
  };
  for (const body of ["short", "long".repeat(100_000)]) {
    expect(await offer("POST", "/form", body)).toBe(`own POST /form ${body}`);
  }
  expect(await offer("GET", "/ttt/healthz")).toBe("ok\n");
  await expect(Peer.connect(`ws://${host}/chat`)).rejects.toThrow("200");
});

test.skipIf(!hasProgram("openssl", "version"))("an HTTPS server serves it over wss://", async () => {
  const { cert, key } = selfSigned("IP:127.0.0.1");
  const server = https.createServer({ cert, key }, (_, response) => response.end("own"));
  const game = await attachServer(server, { path: "/ttt", store: ":memory:" });
  onTestFinished(() => game.close().then(() => server.close().closeAllConnections()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  const get = async (path, headers) =>
    text((await once(https.get(`https://${host}${path}`, { ca: cert, headers }), "response"))[0]);

  expect(await get("/ttt/")).toContain(`--server wss://${host}/ttt/`);
  expect((await (await Peer.connect(`wss://${host}/ttt/`, { ca: cert })).create()).version).toBe(1);
  expect(await get("/news", { connection: "Upgrade", upgrade: "h2c" })).toBe("own");
});

test("closing keeps the games and gives the path back, and it can be attached again", async () => {
  const { server, host, get, attach } = await ownSite();
  const options = { path: "/ttt", store: newStore() };
  const game = await attach(options);
  const ada = await Peer.named(`ws://${host}/ttt`, "Ada");
  const room = await ada.play((await ada.create()).code, 5);
  await game.close();
  expect(await ada.closed).toBe(1001);
  expect([await get("/ttt/"), server.listenerCount("upgrade")]).toEqual(["own GET /ttt/", 0]);
  await attach(options);
  expect(await (await Peer.connect(`ws://${host}/ttt`)).watch(room.code)).toEqual(room);
});

test("it stops when its HTTP server has closed, and warns that a port is not its to choose", async () => {
  const { server, attach } = await ownSite();
  const lines = [];
  const keep = (_, message) => lines.push(message);
  await attach({ path: "/ttt", port: 80, log: { ...SILENT, info: keep, warn: keep } });
  server.close();
  await expect.poll(() => lines).toEqual([expect.stringMatching(/^port .* ignored/), "serving under /ttt/", "stopped"]);
});

test("what it cannot use is refused, and leaves the server as it was", async () => {
  const { server, get, attach } = await ownSite();
  const refusal = (cause) => ({ name: "StartupError", message: expect.stringContaining(cause) });
  for (const path of ["ttt", "", "//ttt", "/ttt/*", "/:game", "/ttt?a", /ttt/]) {
    await expect(attach({ path })).rejects.toMatchObject(refusal("starts with a slash"));
  }
  await expect(attach({ store: "localhost:6379" })).rejects.toMatchObject(refusal("redis://"));
  await expect(attachServer(() => {}, { store: ":memory:" })).rejects.toMatchObject(refusal("app.listen()"));
  expect([await get("/"), server.listenerCount("upgrade")]).toEqual(["own GET /", 0]);
});

test("its advice names options, not flags", async () => {
  const { attach } = await ownSite();
  const store = newStore();
  await attach({ store });
  const inUse = { code: "EBUSY", message: expect.stringContaining("another file with options.store.") };
  await expect(attach({ store, path: "/other" })).rejects.toMatchObject(inUse);
  await expect(attach({ trustProxy: "nobody" })).rejects.toThrow(/^options.trustProxy takes/);
});
