// Whether our own costs grow with what is stored.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, connectMany, step } from "./clients.js";
import { cpuPerUnit } from "./paired.js";
import { newFolder, start } from "./servers.js";

const AT_ONCE = 200;
const STILL_MS = 20_000;

/** The sizes that are compared. The first is the yardstick. */
export const SIZES = [
  { rooms: 500, games: 10_000 },
  { rooms: 5000, games: 10_000 },
  { rooms: 500, games: 1_000_000 },
];

const tokenOf = (player) => `the-token-of-player-number-${player}`;

function archiveOf({ games }) {
  const file = path.join(newFolder(), "rooms.db");
  execFileSync(process.execPath, [path.join(import.meta.dirname, "fill-archive.js"), file, games, tokenOf("")]);
  return file;
}

/** Microseconds of CPU for each operation, at each size. */
export async function growth() {
  const sites = [];
  for (const [index, file] of SIZES.map(archiveOf).entries()) {
    const server = await start("ours", file);
    sites.push({
      server,
      clients: await connectMany(SIZES[index].rooms, (i) => connect(server, undefined, tokenOf(i))),
    });
  }
  // Every size has as many requests in flight, which go round its first `among` players.
  const cost = (work, among = Infinity) =>
    cpuPerUnit(
      sites.map(({ server, clients }) => {
        const waiting = clients.slice(0, among);
        const next = async () => {
          const client = waiting.shift();
          const units = await work(client);
          waiting.push(client);
          return units;
        };
        return { server, workers: Array(AT_ONCE).fill(next) };
      }),
    );
  const asking = (type) => async (client) => (await client.ask({ type })) && 1;
  // Moves come last, since they add to the archive.
  const figures = { sweep: await stillness(sites), list: await cost(asking("list")) };
  figures.history = await cost(asking("history"), SIZES[0].rooms);
  figures.move = await cost(step);
  await Promise.all(sites.map(({ server }) => server.kill()));
  return { growth: figures };
}

/** CPU a second with nobody connected, when all that a server does is sweep. The players then come back. */
async function stillness(sites) {
  await Promise.all(sites.flatMap(({ clients }) => clients.map((client) => client.close())));
  await sleep(STILL_MS);
  const before = sites.map(({ server }) => server.cpu());
  await sleep(STILL_MS);
  const costs = sites.map(({ server }, i) => (server.cpu() - before[i]) / (STILL_MS / 1000));
  for (const site of sites) {
    site.clients = await connectMany(site.clients.length, (i) =>
      connect(site.server, site.clients[i].roomId, tokenOf(i)),
    );
  }
  return costs;
}
