import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { startRedis } from "../../scripts/rig/redis.mjs";

/** Starts the Redis that the store and protocol tests share, each under a prefix of its own. */
export default async function sharedRedis(project) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tictactoe-"));
  const redis = await startRedis(folder);
  project.provide("redis", redis.url);
  return async () => {
    await redis.kill();
    fs.rmSync(folder, { recursive: true });
  };
}
