import { createClient } from "redis";
import { onTestFinished } from "vitest";
import { startRedis } from "../../scripts/rig/redis.mjs";
import { scratch } from "./folders.js";

/** A Redis of the test's own, to kill, pause and look into. */
export async function ownRedis(settings) {
  const redis = await startRedis(scratch(), settings);
  onTestFinished(() => redis.kill());
  return Object.assign(redis, { command: (...args) => command(redis.url, args) });
}

async function command(url, args) {
  const client = await createClient({ url, RESP: 2 }).connect();
  return client.sendCommand(args).finally(() => client.destroy());
}
