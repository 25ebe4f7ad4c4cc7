// What it takes a node to recover from a pause of Redis, with and without clocks in its rooms.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { open } from "./plain-client.js";
import { start, startStore } from "./servers.js";

const CONNECTIONS = 320;
const ROOMS_EACH = 63;
const PAUSE_MS = 3000;
const WATCH_MS = 15_000;

export async function recovery() {
  return { recovery: { untimed: await recover(undefined), timed: await recover(600) } };
}

async function recover(turnSeconds) {
  const redis = await startStore();
  const node = await start("ours", redis.url);
  const clients = await Promise.all(Array.from({ length: CONNECTIONS }, () => open(node.port)));
  const fill = async ({ ask }) => {
    let reply;
    for (let rooms = 0; rooms < ROOMS_EACH; rooms++) reply = await ask({ type: "create", turnSeconds });
    return reply.room.code;
  };
  const [room] = await Promise.all(clients.map(fill));
  await sleep(5000);

  const rss = () => Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${node.pid}/status`, "utf8"))[1]);
  const before = { rss: rss(), cpu: node.cpu() + redis.cpu() };
  let mostRss = before.rss;
  const sampler = setInterval(() => {
    mostRss = Math.max(mostRss, rss());
  }, 50);
  redis.child.kill("SIGSTOP");
  await sleep(PAUSE_MS);
  redis.child.kill("SIGCONT");
  const resumedAt = performance.now();
  const move = () => clients[0].ask({ type: "move", room, row: 1, col: 1, ply: 0 }).catch(() => sleep(10).then(move));
  await move();
  const firstMoveMs = performance.now() - resumedAt;
  await sleep(WATCH_MS - firstMoveMs);
  clearInterval(sampler);
  const cpuMs = (node.cpu() + redis.cpu() - before.cpu) / 1000;

  for (const { socket } of clients) socket.terminate();
  await Promise.all([node.kill(), redis.kill()]);
  return { firstMoveMs, cpuMs, memoryGrowth: mostRss / before.rss };
}
