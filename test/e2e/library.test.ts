// The tests of the client library that must wait out a server's real delays.
import { expect, test } from "vitest";
import { connect } from "../support/client.js";
import { serve } from "../support/server.js";

test("a server that is full is waited for on the same connection, so a waiting quick match stays", async () => {
  const client = await connect((await serve({ maxRooms: 1, metrics: true })).url);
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
