import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { composeProject } from "../support/compose.js";
import { Peer } from "../support/peer.js";

const FILES = ["docker-compose.yml", "docker-compose.cluster.yml"];

test.each(FILES)("with %s, settings come from .env, except for the container's own", async (file) => {
  const settings = "TICTACTOE_MAX_ROOMS=1\nTICTACTOE_HOST=127.0.0.1\nTICTACTOE_HOME=/elsewhere\n";
  const { url, port, compose } = await composeProject(file, settings);
  await compose(["up", "--detach", "--wait"]);
  await expect.poll(async () => (await fetch(`http://127.0.0.1:${port}/readyz`)).status).toBe(200);
  const ada = await Peer.named(url, "Ada");
  await ada.create();
  await expect.poll(async () => (await ada.ask({ type: "create", opponent: "friend" })).code).toBe("unavailable");
});

test.each(FILES)("%s needs no .env, and caps the log of every service that stays up", async (file) => {
  const { folder, compose } = await composeProject(file);
  fs.rmSync(path.join(folder, ".env"));
  const { services } = JSON.parse(await compose(["config", "--format", "json"]));
  for (const { logging } of Object.values(services))
    expect(logging.options).toEqual({ "max-size": "10m", "max-file": "5" });
});
