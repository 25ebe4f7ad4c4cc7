// What the same work costs each server. Every function resolves with figures by measure, then by server.
import { setTimeout as sleep } from "node:timers/promises";
import { connect, connectMany, reach, step } from "./clients.js";
import { cpuPerUnit, inTurns, percentile } from "./paired.js";
import { NAMES, NAMES_WITH_SAVING, withServers } from "./servers.js";

const ROOMS = 200;
const IDLE_ROOMS = 5000;
const SPECTATORS = 2000;
/** One whole period of the slowest heartbeat. */
const IDLE_MS = 25_000;

async function eachInTurn(items, make) {
  const results = [];
  for (const item of items) results.push(await make(item));
  return results;
}

/** Turns each server's figures into each figure's servers. */
function byMeasure(results) {
  const figures = {};
  for (const [kind, own] of Object.entries(results)) {
    for (const [measure, value] of Object.entries(own)) figures[measure] = { ...figures[measure], [kind]: value };
  }
  return figures;
}

/** Game after game, in every room at once. */
async function playing(server) {
  const clients = await connectMany(ROOMS, () => connect(server));
  return { server, workers: clients.map((client) => () => step(client)) };
}

export async function move(kinds = Object.keys(NAMES_WITH_SAVING)) {
  return { move: await withServers(async (servers) => cpuPerUnit(await eachInTurn(servers, playing)), kinds) };
}

export async function spectators(kinds) {
  const watched = async (server) => {
    const player = await connect(server);
    const crowd = await connectMany(SPECTATORS, () => connect(server, player.roomId));
    const update = async () => {
      await Promise.all([...crowd.map((client) => reach(client, player.state.version + 1)), step(player)]);
      return SPECTATORS;
    };
    return { server, workers: [update] };
  };
  return { spectator: await withServers(async (servers) => cpuPerUnit(await eachInTurn(servers, watched)), kinds) };
}

export async function visit(kinds) {
  const wholeGame = (server) => async () => {
    const client = await connect(server);
    for (let moves = 0; moves < 5; moves++) await step(client);
    await client.close();
    return 1;
  };
  const load = (server) => ({ server, workers: Array(50).fill(wholeGame(server)) });
  return { visit: await withServers((servers) => cpuPerUnit(servers.map(load)), kinds) };
}

/** One move at a time, with a pause between, among rooms that are otherwise still. */
export async function latency(kinds) {
  const measure = async (servers) => {
    const loads = await eachInTurn(servers, playing);
    const runs = await eachInTurn(loads, async ({ server, workers }) => {
      for (let warmUp = 0; warmUp < 30; warmUp++) await Promise.all(workers.map((work) => work()));
      const client = await connect(server);
      const run = { workers: [() => step(client), ...workers], times: [], sizes: [] };
      client.socket.on("message", (data) => run.sizes.push(data.byteLength));
      return run;
    });
    await inTurns(runs, 60, async ({ workers, times }) => {
      for (const work of workers.slice(0, 50)) {
        await sleep(2);
        const sentAt = performance.now();
        if (await work()) times.push(performance.now() - sentAt);
      }
    });
    return runs.map(({ times, sizes }) => ({
      p50: percentile(times, 0.5),
      p99: percentile(times, 0.99),
      bytes: percentile(sizes, 0.5),
    }));
  };
  return byMeasure(await withServers(measure, kinds));
}

/** One server at a time, since all their sockets together would pass a usual limit on open files. */
export async function idle(kinds = Object.keys(NAMES)) {
  const measure = async ([server]) => {
    const before = await server.memory();
    await connectMany(IDLE_ROOMS, () => connect(server));
    // The first period holds the collections that follow so many arrivals, and the compiling of the heartbeat.
    await sleep(IDLE_MS);
    const [cpu, startedAt] = [server.cpu(), performance.now()];
    await sleep(IDLE_MS);
    const idleCpu = (server.cpu() - cpu) / (performance.now() - startedAt) / 10;
    const after = await server.memory();
    const kibPerRoom = (field) => (after[field] - before[field]) / IDLE_ROOMS / 1024;
    return [{ memory: kibPerRoom("rss"), heap: kibPerRoom("heapUsed"), idleCpu }];
  };
  return byMeasure(Object.assign({}, ...(await eachInTurn(kinds, (kind) => withServers(measure, [kind])))));
}
