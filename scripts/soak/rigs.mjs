// A rig is what the soak plays on: it has a `url`, a `fault` to inject and recover from, and a `stop`.
import path from "node:path";
import { startNode } from "./node.mjs";

/** One node on a SQLite file. */
export async function singleNode(folder) {
  const store = path.join(folder, "rooms.db");
  let node = await startNode(store);
  return {
    url: `ws://127.0.0.1:${node.port}`,
    memory: () => node.memory(),
    async fault() {
      await node.kill();
      node = await startNode(store, node.port);
      return "node";
    },
    stop: () => node.kill(),
  };
}
