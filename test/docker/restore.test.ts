import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { composeProject } from "../support/compose.js";
import { followDoc, playGames, storedState } from "../support/restore.js";

test("the documented restore brings back Valkey's rooms and games, over later ones and onto a new volume", async () => {
  const { url, port, folder, env, compose } = await composeProject("docker-compose.cluster.yml");
  const ready = () => expect.poll(async () => (await fetch(`http://127.0.0.1:${port}/readyz`)).status).toBe(200);
  const up = () => compose(["up", "--detach", "--wait"]).then(ready);

  await up();
  await playGames(url);
  const backedUp = await storedState(url);
  expect([backedUp.rooms.length, backedUp.games.length]).toEqual([2, 1]);
  await followDoc("Back up with Compose", folder, env);
  await playGames(url);

  const backup = path.join(folder, "backup.rdb");
  const [whole, before] = [fs.readFileSync(backup), await storedState(url)];
  fs.writeFileSync(backup, whole.subarray(0, whole.length / 2));
  await followDoc("Restore with Compose", folder, env, { succeeds: false });
  expect(await storedState(url)).toEqual(before);

  fs.writeFileSync(backup, whole);
  await followDoc("Restore with Compose", folder, env).then(ready);
  expect(await storedState(url)).toEqual(backedUp);

  await playGames(url);
  const playedOn = await storedState(url);
  expect([playedOn.rooms.length, playedOn.games.length]).toEqual([4, 2]);
  await compose(["kill"]);
  await up();
  expect(await storedState(url)).toEqual(playedOn);

  await compose(["down", "--volumes", "--timeout", "2"]);
  await followDoc("Restore with Compose", folder, env).then(ready);
  expect(await storedState(url)).toEqual(backedUp);
});
