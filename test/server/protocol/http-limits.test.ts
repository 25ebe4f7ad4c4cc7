import { once } from "node:events";
import net from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { serveNode as serve } from "../../support/server.js";

const HEALTH = "HEAD /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n";
const LAST = "HEAD /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";

/** Opens a socket. `statuses` resolves when it closes, with the status of each answer that came. */
async function open(port) {
  const socket = net.connect(port, "127.0.0.1").on("error", () => {});
  onTestFinished(() => socket.destroy());
  let answers = "";
  socket.on("data", (data) => {
    answers += data;
  });
  const statuses = new Promise((resolve) => socket.on("close", resolve)).then(() =>
    [...answers.matchAll(/^HTTP\/1.1 (\d+)/gm)].map(([, status]) => Number(status)),
  );
  await once(socket, "connect");
  const send = (text) => {
    socket.write(text);
    return statuses;
  };
  return { socket, statuses, send };
}

test.each([
  ["nine pipelined requests", HEALTH.repeat(8) + LAST, Array(9).fill(200)],
  ["2,000 pipelined requests", HEALTH.repeat(1999) + LAST, []],
  ["nine requests with no Host", "GET / HTTP/1.1\r\n\r\n".repeat(9), [400]],
  ["20 KB of headers", `GET / HTTP/1.1\r\nX: ${"x".repeat(20_000)}\r\n\r\n`, [431]],
  ["a body that never ends", "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 4000000\r\n\r\nx", [405]],
])("a socket that sends %s harms no other at its address", async (_, text, statuses) => {
  const server = await serve();
  const [ada, neighbour] = [await server.guest(), await open(server.port)];
  expect(await (await open(server.port)).send(text)).toEqual(statuses);
  expect(await neighbour.send(LAST)).toEqual([200]);
  for (const guest of [ada, await server.guest()]) expect((await guest.ask({ type: "ping" })).type).toBe("ok");
});

test("a client that heeds Connection: close may send any number of requests", async () => {
  const server = await serve();
  for (let sent = 0; sent < 250; sent++) expect(await (await server.http("/healthz")).text()).toBe("ok\n");
});

test("a client that hoards sockets loses its oldest, and keeps nobody at its address out", async () => {
  const server = await serve({ maxConnectionsPerAddress: 2, handshakeSeconds: 3600 });
  const ada = await server.guest();
  const hoard = [];
  while (hoard.length < 100) hoard.push(await open(server.port));
  expect((await server.http("/healthz")).status).toBe(200);
  for (const guest of [ada, await server.guest()]) expect((await guest.ask({ type: "ping" })).type).toBe("ok");
  expect(await hoard[0].statuses).toEqual([]);
  expect(await hoard[99].send(LAST)).toEqual([200]);
});

test("an idle socket is kept for longer than a balancer's 60 s, whatever the time for a handshake", async () => {
  const { port } = await serve({ handshakeSeconds: 1 });
  const idle = await open(port);
  idle.send(HEALTH);
  expect(String(await once(idle.socket, "data"))).toContain("Keep-Alive: timeout=75");
  await (await open(port)).statuses;
  expect(await idle.send(LAST)).toEqual([200, 200]);
});
