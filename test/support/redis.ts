import { createClient } from "redis";
import { onTestFinished, vi } from "vitest";
import { startRedis } from "../../scripts/rig/redis.mjs";
import { scratch } from "./folders.js";

/** A Redis of the test's own, to kill, pause and look into. */
export async function ownRedis(settings, folder = scratch()) {
  const redis = await startRedis(folder, settings);
  onTestFinished(() => redis.kill());
  return Object.assign(redis, { command: (...args) => command(redis.url, args) });
}

/** Redis's stock settings, where they differ from those of `ownRedis`. */
export const STOCK = ["--appendonly", "no", "--appendfsync", "everysec"];

/** A Redis that has loaded the `dump.rdb` in a folder, and has then been made durable as the manual says. */
export async function redisFromDump(folder) {
  const redis = await ownRedis(STOCK, folder);
  await redis.command("CONFIG", "SET", "appendonly", "yes");
  await redis.command("CONFIG", "SET", "appendfsync", "always");
  const isWritten = async () => !/aof_rewrite_\w+:1\r/.test(await redis.command("INFO", "persistence"));
  await vi.waitUntil(isWritten, { timeout: 15_000 });
  return redis;
}

async function command(url, args) {
  const client = await createClient({ url, RESP: 2 }).connect();
  return client.sendCommand(args).finally(() => client.destroy());
}
