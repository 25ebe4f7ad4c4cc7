import { spawn } from "node:child_process";
import { once } from "node:events";
import { freePort } from "./free-port.mjs";

/** The program to run. Set `REDIS_SERVER` to try another, such as `valkey-server`. */
export const REDIS_SERVER = process.env.REDIS_SERVER ?? "redis-server";

/** The settings under which Redis loses nothing that it has acknowledged. */
const DURABLE = ["--appendonly", "yes", "--appendfsync", "always"];

/**
 * Starts a real Redis on a free loopback port, with its files in a folder, and waits until it is ready. It is durable,
 * unless `settings` say otherwise.
 */
export async function startRedis(folder, settings = []) {
  const port = await freePort();
  let exited;
  const redis = {
    port,
    url: `redis://127.0.0.1:${port}`,
    /** Starts it again, after `kill`. */
    async start() {
      const args = ["--bind", "127.0.0.1", "--port", port, "--dir", folder, "--save", "", ...DURABLE, ...settings];
      const child = spawn(REDIS_SERVER, args, { stdio: ["ignore", "pipe", "inherit"] });
      const stop = () => child.kill("SIGKILL");
      process.on("exit", stop);
      exited = once(child, "exit").finally(() => process.off("exit", stop));
      redis.child = child;
      let log = "";
      await new Promise((resolve, reject) => {
        child.stdout.on("data", (text) => {
          log = log.slice(-2000) + text;
          if (log.includes("Ready to accept")) resolve();
        });
        exited.then(() => reject(new Error(`${REDIS_SERVER} did not start:\n${log}`)), reject);
      });
    },
    async kill() {
      redis.child.kill("SIGKILL");
      await exited;
    },
  };
  await redis.start();
  return redis;
}
