import { once } from "node:events";
import http from "node:http";
import { expect, test } from "vitest";
import { BEATS_CLASSIC } from "../../support/cells.js";
import { serveNode as serve } from "../../support/server.js";

test("/metrics counts connections, rooms, moves, results, errors and latencies", async () => {
  const server = await serve({ metrics: true });
  const ada = await server.player("Ada");
  await ada.play((await ada.create()).code, ...BEATS_CLASSIC);
  await ada.raw("{");
  expect((await server.http("/readyz")).status).toBe(200);
  const lines = (await (await server.http("/metrics")).text()).split("\n");
  const expected = `connections 1|rooms 1|active_rooms 1|moves_total 5|games_total{result="X_WON"} 1|errors_total{code="bad_request"} 1|errors_total{code="internal"} 0|move_seconds_count 3|commit_seconds_count 4`;
  for (const line of expected.split("|")) expect(lines).toContain(`tictactoe_${line}`);
  expect(lines).toContain("# TYPE tictactoe_event_loop_lag_seconds histogram");
});

test("metrics are off unless they are asked for", async () => {
  expect((await (await serve()).http("/metrics")).status).toBe(404);
});

test("a health check that offers HTTP/2 is answered", async () => {
  const { port } = await serve();
  const headers = { connection: "Upgrade", upgrade: "h2c" };
  const [response] = await once(http.get({ host: "127.0.0.1", port, path: "/healthz", headers }), "response");
  expect(response.resume().statusCode).toBe(200);
});

test("a refusal names an opening's first three faults, wherever they are", async () => {
  const ada = await (await serve()).guest();
  const opening = [[0, 0], 0, [0, 1], [0, "a"], [0, 2], ...Array(3000).fill(0)];
  const { message } = await ada.ask({ type: "create", opening });
  expect(message.match(/opening[.\d]*/g)).toEqual(["opening.1", "opening.3.1", "opening.5"]);
});
