import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import net from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { serveNode as serve } from "../../support/server.js";

const HEALTH = "HEAD /healthz HTTP/1.1\r\nHost: x\r\n";
const NO_HOST = "GET / HTTP/1.1\r\n\r\n";
const EXPECT = "HEAD / HTTP/1.1\r\nHost: x\r\nExpect: x\r\n\r\n";
const POST = "POST / HTTP/1.1\r\nHost: x\r\n";
const LAST = `${HEALTH}Connection: close\r\n\r\n`;

/** Sends a text on a new socket, and gives the status of each answer that comes before the server closes it. */
async function statusesFor(port, text) {
  const socket = net.connect(port, "127.0.0.1").on("error", () => {});
  let answers = "";
  socket.on("data", (data) => {
    answers += data;
  });
  socket.write(text);
  await new Promise((resolve) => socket.on("close", resolve));
  return [...answers.matchAll(/^HTTP\/1.1 (\d+)/gm)].map(([, status]) => Number(status));
}

const isBanned = async (port) => (await statusesFor(port, LAST)).length === 0;

/** Gives a list that gains the socket of each request that Node parses on a port. */
function watchParsed(port) {
  const sockets = [];
  const note = ({ server, socket }) => {
    if (server.address()?.port === port) sockets.push(socket);
  };
  subscribe("http.server.request.start", note);
  onTestFinished(() => unsubscribe("http.server.request.start", note));
  return sockets;
}

test.each([
  [8, 8],
  [9, 0],
  [2000, 0],
])("of %i requests pipelined on one socket, %i are answered, and WebSockets go on", async (sent, answered) => {
  const server = await serve();
  const ada = await server.guest();
  const statuses = await statusesFor(server.port, `${HEALTH}\r\n`.repeat(sent - 1) + LAST);
  expect(statuses).toEqual(Array(answered).fill(200));
  expect((await ada.ask({ type: "ping" })).type).toBe("ok");
});

test.each([
  ["with no Host", NO_HOST.repeat(9)],
  ["with an unknown Expect", EXPECT.repeat(8) + LAST],
])("nine pipelined requests %s ban their address", async (_, text) => {
  const { port } = await serve();
  expect(await isBanned(port)).toBe(false);
  await statusesFor(port, text);
  expect(await isBanned(port)).toBe(true);
});

test.each([
  ["with no Host", NO_HOST, 128],
  ["with an unknown Expect", EXPECT, 64],
])("of a thousand requests %s, Node parses only those in the first 256 lines", async (_, request, most) => {
  const { port } = await serve();
  const parsed = watchParsed(port);
  await statusesFor(port, request.repeat(1000));
  expect(parsed).toHaveLength(most);
});

test.each([
  ["300 headers", `${HEALTH}${"X: x\r\n".repeat(300)}\r\n`, [400]],
  ["5,000 chunks", `${POST}Transfer-Encoding: chunked\r\n\r\n${"1\r\nx\r\n".repeat(5000)}`, [400]],
  ["a body of 5,000 lines", `${POST}Content-Length: 10000\r\n\r\n${"x\n".repeat(5000)}`, [405]],
])("a request with %s is refused, and its address is not banned", async (_, text, statuses) => {
  const { port } = await serve();
  expect(await statusesFor(port, text)).toEqual(statuses);
  expect(await isBanned(port)).toBe(false);
});

test("a body of 4 MB is not read to its end, and its address is not banned", async () => {
  const { port } = await serve();
  const parsed = watchParsed(port);
  await statusesFor(port, `${HEALTH}Content-Length: 4000000\r\n\r\n${"x".repeat(4_000_000)}${LAST}`);
  expect(parsed[0].bytesRead).toBeLessThanOrEqual(192 * 1024);
  expect(await isBanned(port)).toBe(false);
});

test.each([
  [200, `${HEALTH}${`X-Padding: ${"x".repeat(100)}\r\n`.repeat(100)}\r\n`],
  [417, EXPECT],
])("a socket that waits for each answer, a %i, may send any amount", async (status, request) => {
  const { port } = await serve();
  const socket = net.connect(port, "127.0.0.1");
  onTestFinished(() => socket.destroy());
  for (let sent = 0; sent < 20; sent++) {
    socket.write(request);
    expect(String(await once(socket, "data"))).toContain(`HTTP/1.1 ${status}`);
  }
});

test("a socket may send eight more requests as soon as eight are answered", async () => {
  const { port } = await serve();
  const socket = net.connect(port, "127.0.0.1");
  onTestFinished(() => socket.destroy());
  const batch = "HEAD /readyz HTTP/1.1\r\nHost: x\r\n\r\n".repeat(8);
  let answered = 0;
  socket.write(batch);
  for await (const data of socket) {
    answered += String(data).split("HTTP/1.1 200").length - 1;
    if (answered === 40) break;
    if (answered % 8 === 0) socket.write(batch);
  }
  expect(answered).toBe(40);
});

test("a WebSocket's lines and bytes are not counted", async () => {
  // With a mask of zeros, a frame's newlines are newlines on the wire.
  const ada = await (await serve()).guest({ generateMask: (mask) => mask.fill(0) });
  for (let sent = 0; sent < 30; sent++) ada.socket.send(`{"type":"ping"${"\n".repeat(5000)}}`);
  expect((await ada.ask({ type: "ping" })).type).toBe("ok");
  expect(ada.messages.filter(({ type }) => type === "error")).toEqual([]);
});
