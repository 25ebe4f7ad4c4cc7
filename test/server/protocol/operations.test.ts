import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { BEATS_CLASSIC } from "../../support/cells.js";
import { serveNode as serve } from "../../support/server.js";

test("/metrics counts connections, rooms, moves, results, errors and latencies", async () => {
  const server = await serve();
  const ada = await server.player("Ada");
  await ada.play((await ada.create()).code, ...BEATS_CLASSIC);
  await ada.raw("{");
  expect((await server.http("/readyz")).status).toBe(200);
  const lines = (await (await server.http("/metrics")).text()).split("\n");
  const expected = `connections 1|rooms 1|active_rooms 1|moves_total 5|games_total{result="X_WON"} 1|errors_total{code="bad_request"} 1|errors_total{code="internal"} 0|move_seconds_count 3|commit_seconds_count 4`;
  for (const line of expected.split("|")) expect(lines).toContain(`tictactoe_${line}`);
  expect(lines).toContain("# TYPE tictactoe_event_loop_lag_seconds histogram");
});

test("metrics can be turned off", async () => {
  expect((await (await serve({ metrics: false })).http("/metrics")).status).toBe(404);
});

test("a health check that offers HTTP/2 is answered", async () => {
  const { port } = await serve();
  const headers = { connection: "Upgrade", upgrade: "h2c" };
  const [response] = await once(http.get({ host: "127.0.0.1", port, path: "/healthz", headers }), "response");
  expect(response.resume().statusCode).toBe(200);
});

test.each([
  [8, 8],
  [9, 0],
  [2000, 0],
])("of %i requests pipelined on one socket, %i are answered, and WebSockets go on", async (sent, answered) => {
  const server = await serve();
  const ada = await server.guest();
  const socket = net.connect(server.port, "127.0.0.1").on("error", () => {});
  let text = "";
  socket.on("data", (data) => {
    text += data;
  });
  const request = "GET /metrics HTTP/1.1\r\nHost: x\r\n";
  socket.write(`${`${request}\r\n`.repeat(sent - 1)}${request}Connection: close\r\n\r\n`);
  await new Promise((resolve) => socket.on("close", resolve));
  expect(text.split("HTTP/1.1 200").length - 1).toBe(answered);
  expect((await ada.ask({ type: "ping" })).type).toBe("ok");
});

test.each([
  ["requests with no Host", "GET / HTTP/1.1\r\n\r\n".repeat(2000)],
  ["requests with an unknown Expect", "GET / HTTP/1.1\r\nHost: x\r\nExpect: x\r\n\r\n".repeat(1000)],
  ["chunks of a body", `POST / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n${"1\r\nx\r\n".repeat(5000)}`],
])("thousands of %s in one read are dropped before Node parses any", async (_, text) => {
  const { port } = await serve();
  let parsed = 0;
  const count = ({ server }) => {
    if (server.address()?.port === port) parsed++;
  };
  subscribe("http.server.request.start", count);
  onTestFinished(() => unsubscribe("http.server.request.start", count));
  expect((await fetch(`http://127.0.0.1:${port}/healthz`)).status).toBe(200);
  const socket = net.connect(port, "127.0.0.1").on("error", () => {});
  socket.resume().write(text);
  await expect.poll(() => socket.destroyed).toBe(true);
  expect(parsed).toBe(1);
});

test("a socket that waits for each answer may send any number of lines", async () => {
  const { port } = await serve();
  const socket = net.connect(port, "127.0.0.1");
  onTestFinished(() => socket.destroy());
  for (let sent = 0; sent < 10; sent++) {
    socket.write(`HEAD /healthz HTTP/1.1\r\nHost: x\r\n${"X-Padding: x\r\n".repeat(100)}\r\n`);
    expect(String(await once(socket, "data"))).toMatch(/^HTTP\/1.1 200/);
  }
});

test("a WebSocket's lines are not counted", async () => {
  const ada = await (await serve()).guest();
  await ada.raw(`{${"\n".repeat(5000)}`);
  expect((await ada.ask({ type: "ping" })).type).toBe("ok");
});

test("a refusal names an opening's first three faults, wherever they are", async () => {
  const ada = await (await serve()).guest();
  const opening = [[0, 0], 0, [0, 1], [0, "a"], [0, 2], ...Array(3000).fill(0)];
  const { message } = await ada.ask({ type: "create", opening });
  expect(message.match(/opening[.\d]*/g)).toEqual(["opening.1", "opening.3.1", "opening.5"]);
});
