import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/folders.js";
import { ownRedis } from "../support/redis.js";
import { followDoc, playGames, storedState } from "../support/restore.js";
import { serveNode } from "../support/server.js";

/** A folder in which `redis-cli` reaches a test's Redis, for commands that name no port. */
function folderWithCli({ port }) {
  const folder = scratch();
  const script = `#!/bin/sh\nPATH='${process.env.PATH}' exec redis-cli -p ${port} "$@"\n`;
  fs.writeFileSync(path.join(folder, "redis-cli"), script, { mode: 0o755 });
  return folder;
}

test.each(["has later games", "is empty"])("the documented restore works where Redis's folder %s", async (kind) => {
  const redis = await ownRedis();
  const [, DIR] = await redis.command("CONFIG", "GET", "dir");
  const folder = folderWithCli(redis);
  let node = await serveNode({ store: redis.url });
  const restart = async (whileStopped) => {
    await node.close();
    await redis.kill();
    await whileStopped?.();
    await redis.start();
    node = await serveNode({ store: redis.url });
  };

  await playGames(node.url);
  const backedUp = await storedState(node.url);
  expect([backedUp.rooms.length, backedUp.games.length]).toEqual([2, 1]);
  await followDoc("Back up", folder, { PATH: `${folder}:${process.env.PATH}` });
  await playGames(node.url);

  await restart(() => {
    if (kind === "is empty")
      for (const name of fs.readdirSync(DIR)) fs.rmSync(path.join(DIR, name), { recursive: true });
    return followDoc("Restore", folder, { DIR });
  });
  expect(await storedState(node.url)).toEqual(backedUp);

  await playGames(node.url);
  const playedOn = await storedState(node.url);
  expect([playedOn.rooms.length, playedOn.games.length]).toEqual([4, 2]);
  await restart();
  expect(await storedState(node.url)).toEqual(playedOn);
});

test.each(["", "Not a backup.", "REDIS0009"])(
  "the documented restore changes nothing for a backup of %j",
  async (text) => {
    const [folder, DIR] = [scratch(), scratch()];
    fs.writeFileSync(path.join(folder, "backup.rdb"), text);
    await followDoc("Restore", folder, { DIR }, { succeeds: false });
    expect(fs.readdirSync(DIR)).toEqual([]);
  },
);
