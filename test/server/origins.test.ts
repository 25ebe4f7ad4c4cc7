import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";
import { attachServer } from "@tictactoe/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { SILENT } from "../../server/support/log.js";
import { Peer } from "../support/peer.js";
import { serveNode as serve } from "../support/server.js";

async function get(port, path, host) {
  const headers = { host, accept: "text/html" };
  const [response] = await once(http.get({ host: "127.0.0.1", port, path, headers, agent: false }), "response");
  return { status: response.statusCode, text: await text(response) };
}

/** What a page at `host` gets for itself, for a route and for a WebSocket, when that name leads to 127.0.0.1. */
async function statusesAt(port, host, path = "/") {
  const upgrade = await Peer.connect(`ws://127.0.0.1:${port}${path}`, {
    origin: `http://${host}`,
    headers: { host },
  }).then(
    () => 101,
    ({ message }) => Number(/\d{3}/.exec(message)),
  );
  return [(await get(port, path, host)).status, (await get(port, `${path}readyz`, host)).status, upgrade];
}

const SERVED = [200, 200, 101];
const REFUSED = [403, 403, 403];

function refusalLog() {
  const info = vi.fn();
  const refusals = () => info.mock.calls.filter(([, message]) => message === "request refused").map(([line]) => line);
  return { log: { ...SILENT, info }, refusals };
}

test("on loopback, a server answers to localhost, names under it and IP addresses, and to no other name", async () => {
  const { port } = await serve();
  for (const host of ["localhost", "LocalHost:81", "localhost.:81", "game.localhost:81", "192.0.2.1:81", "[::1]:81"]) {
    expect([host, await statusesAt(port, host)]).toEqual([host, SERVED]);
  }
  for (const host of ["other.test", "localhost.other.test:81", "notlocalhost", "127.0.0.1.other.test", "né.test"]) {
    expect([host, await statusesAt(port, host)]).toEqual([host, REFUSED]);
  }
});

test.each([{ publicUrl: "https://games.test" }, { trustProxy: ["loopback"] }])(
  "with %j it answers to any name",
  async (settings) => expect(await statusesAt((await serve(settings)).port, "other.test")).toEqual(SERVED),
);

test("in somebody's own server on loopback, only the game's routes refuse another name", async () => {
  const site = http.createServer((_, response) => response.end("own"));
  const game = await attachServer(site, { store: ":memory:", path: "/ttt" });
  await once(site.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => game.close().then(() => site.close()));
  const { port } = site.address();
  expect(await statusesAt(port, "other.test", "/ttt/")).toEqual(REFUSED);
  expect(await statusesAt(port, "localhost", "/ttt/")).toEqual(SERVED);
  expect((await get(port, "/", "other.test")).text).toBe("own");
});

test("each refused name and origin is logged once, with its remedy", async () => {
  const { log, refusals } = refusalLog();
  const server = await serve({ log });
  await statusesAt(server.port, "other.test");
  for (const origin of ["https://a.test", "https://b.test", "https://a.test"]) {
    await expect(server.guest({ origin })).rejects.toThrow("403");
  }
  expect(refusals().map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/"other\.test".*--public-url/),
    expect.stringMatching(/"https:\/\/a\.test".*--allow-origin/),
    expect.stringMatching(/"https:\/\/b\.test".*--allow-origin/),
  ]);
  expect((await get(server.port, "/", "other.test")).text).toBe(`${refusals()[0].reason}\n`);
});

test("a flood of names does not fill the log", async () => {
  const { log, refusals } = refusalLog();
  const { port } = await serve({ log });
  for (let index = 0; index < 150; index++) await get(port, "/", `${index}.${"x".repeat(5000)}.test`);
  expect(refusals()).toHaveLength(100);
  expect(JSON.stringify(refusals()).length).toBeLessThan(50_000);
});
