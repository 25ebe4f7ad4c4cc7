// A rig is what the soak plays on: it has a `url`, a `stop`, and a `fault` that kills something for `downMs`.
import { once } from "node:events";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { startNode } from "../rig/node.mjs";
import { startRedis } from "../rig/redis.mjs";

const NODES = 3;

/** One node on a SQLite file. */
export async function singleNode(folder) {
  const store = path.join(folder, "rooms.db");
  let node = await startNode(store);
  return {
    url: `ws://127.0.0.1:${node.port}`,
    memory: () => node.memory(),
    async fault(downMs) {
      await node.kill();
      await sleep(downMs);
      node = await startNode(store, node.port);
      return "node";
    },
    stop: () => node.kill(),
  };
}

/** Three nodes and a Redis behind a balancer. A fault kills any one of the four. */
export async function cluster(folder) {
  const redis = await startRedis(folder);
  const nodes = await Promise.all(Array.from({ length: NODES }, () => startNode(redis.url)));
  const workerData = nodes.map((node) => node.port);
  const balancer = new Worker(new URL("balancer-thread.mjs", import.meta.url), { workerData });
  const [url] = await once(balancer, "message");
  let faults = 0;
  return {
    url,
    memory: () => nodes[0].memory(),
    async fault(downMs) {
      // The second is always Redis, so that even the short form kills it.
      const victim = ++faults === 2 ? NODES : Math.floor(Math.random() * (NODES + 1));
      if (victim === NODES) {
        await redis.kill();
        await sleep(downMs);
        await redis.start();
        return "redis";
      }
      await nodes[victim].kill();
      await sleep(downMs);
      nodes[victim] = await startNode(redis.url, nodes[victim].port);
      return "node";
    },
    async stop() {
      await balancer.terminate();
      await Promise.all([...nodes, redis].map((each) => each.kill()));
    },
  };
}
