import { Client } from "@tictactoe/client";
import { expect, onTestFinished, test } from "vitest";
import { cell } from "../support/cells.js";
import { composeProject } from "../support/compose.js";
import { expectPage } from "../support/page.js";
import { Peer } from "../support/peer.js";

test("a game through the balancer outlives each replica, and Valkey", async () => {
  const { url, port, compose, docker } = await composeProject("docker-compose.cluster.yml", "TICTACTOE_METRICS=1");
  await compose(["up", "--detach", "--wait"]);
  const status = async (route) => (await fetch(`http://127.0.0.1:${port}${route}`)).status;
  await expect.poll(() => status("/readyz")).toBe(200);
  expect([await status("/metrics"), await status("/metrics?x")]).toEqual([404, 404]);
  await expectPage(`http://127.0.0.1:${port}/`);
  await Peer.connect(url, { origin: `http://127.0.0.1:${port}` });
  const { services } = JSON.parse(await compose(["config", "--format", "json"]));
  expect(Object.keys(services).filter((name) => services[name].ports)).toEqual(["balancer"]);
  expect(await compose(["logs", "node"])).not.toContain("Make sure of");

  const [ada, grace, spectator] = await Promise.all([1, 2, 3].map(() => Client.connect({ server: url })));
  onTestFinished(() => Promise.all([ada, grace, spectator].map((client) => client.close())));
  let room = await grace.join((await ada.create({ opponent: "friend" })).code);
  await spectator.watch(room.code);
  const replicas = (await compose(["ps", "--quiet", "node"])).split("\n");
  expect(replicas).toHaveLength(2);
  for (const [index, replica] of replicas.entries()) {
    await docker(["kill", replica]);
    room = await grace.move(await ada.move(room, cell(1 + index)), cell(4 + index));
    await docker(["start", replica]);
  }
  await compose(["kill", "valkey"]);
  await compose(["start", "valkey"]);
  expect(await ada.move(room, cell(3))).toMatchObject({ version: 7, game: { state: "X_WON" } });
  await expect.poll(() => spectator.room(room.code).version).toBe(7);
});
