// Moves that arrive one at a time, as people make them. A saturated server would share each wake-up among many.
import { setImmediate as nextTurn } from "node:timers/promises";
import { connect, connectMany, SCRIPT, step } from "./clients.js";
import { inTurns, percentile, scaled } from "./sampling.js";
import { FLUSH_MS, HAS_REDIS, start } from "./servers.js";

export const [SLOW, FAST] = [200, 1000];
const RATES = { ours: [FAST, SLOW], colyseus: [FAST, SLOW], ...(HAS_REDIS && { redis: [FAST] }) };
const ROOMS = scaled(2000);
/** A game's moves are followed by a rematch, whose cost is counted in with theirs. */
const MOVES_PER_GAME = SCRIPT.length - 1;
const WARM_UP_MS = scaled(5000);
const TURN_MS = 2000;
const TURNS = scaled(7);
/** Lets the measured time have its steady share of the work that a server puts off. */
const SETTLE_MS = scaled(8000);
/** One whole period of the heartbeat. */
const MEASURE_MS = scaled(25_000);

/** Starts a server, and opens its rooms. */
export async function prepare(name) {
  const server = await start(name);
  const clients = await connectMany(ROOMS, () => connect(server));
  for (const _ of SCRIPT) await Promise.all(clients.map(step));
  // Rooms are left at every stage of a game, or they would all end theirs together.
  for (let stage = 1; stage < SCRIPT.length; stage++)
    await Promise.all(clients.filter((_, i) => i % SCRIPT.length >= stage).map(step));
  return { server, clients };
}

/** Sends moves to random rooms at random instants, `rate` a second on average. Resolves with each one's wait, in ms. */
export async function playAt(rate, { clients }, ms) {
  const free = [...clients];
  const waits = [];
  const play = async () => {
    const [client] = free.splice(Math.floor(Math.random() * free.length), 1);
    const sentAt = performance.now();
    if (await step(client)) waits.push(performance.now() - sentAt);
    free.push(client);
  };
  const requestsPerSecond = (rate * SCRIPT.length) / MOVES_PER_GAME;
  const gapMs = () => (-1000 * Math.log(1 - Math.random())) / requestsPerSecond;
  const endsAt = performance.now() + ms;
  const playing = [];
  for (let dueAt = performance.now(); dueAt < endsAt; dueAt += gapMs()) {
    // A timer fires on whole milliseconds, which would send the moves in groups.
    while (performance.now() < dueAt || free.length === 0) await nextTurn();
    playing.push(play());
  }
  await Promise.all(playing);
  return waits;
}

/** By server: the time from a move to its update, and at each rate what a move costs. */
export async function paced() {
  const loads = [];
  for (const name of ["bare", ...Object.keys(RATES)]) loads.push(await prepare(name));
  const figures = await latencies(loads);

  // Each server plays at the same time as bare `ws`, so that both meet the same noise.
  const [bare, ...others] = loads;
  for (const load of others) {
    for (const rate of RATES[load.server.name]) {
      await Promise.all([bare, load].map((each) => playAt(rate, each, SETTLE_MS)));
      const [yardstick, own] = await Promise.all([bare, load].map((each) => costs(rate, each)));
      figures[load.server.name][rate] = { ...own, bareCpu: yardstick.cpu };
    }
    await load.server.kill();
  }
  await bare.server.kill();
  return figures;
}

/** The servers take turns, since one that shared its core would also wait for the other's moves. */
async function latencies(loads) {
  for (const load of loads) await playAt(FAST, load, WARM_UP_MS);
  const runs = loads.map((load) => ({ load, waits: [] }));
  await inTurns(runs, TURNS, async ({ load, waits }) => waits.push(...(await playAt(FAST, load, TURN_MS))));
  const figures = {};
  for (const { load, waits } of runs) {
    const { name } = load.server;
    if (name !== "bare" && percentile(waits, 0.05) < FLUSH_MS) throw new Error(`${name} did not wait for the disk.`);
    figures[name] = { p50: percentile(waits, 0.5), p99: percentile(waits, 0.99) };
  }
  return figures;
}

/** The microseconds of CPU that a move costs a server and its store's process, and the bytes that a game adds. */
async function costs(rate, load) {
  const { server } = load;
  const bytes = async () => (server.protocol === "ours" ? server.store.bytes() : 0);
  const before = { bytes: await bytes(), cpu: server.cpu(), storeCpu: server.store.cpu() };
  const { length: moves } = await playAt(rate, load, MEASURE_MS);
  return {
    cpu: (server.cpu() - before.cpu) / moves,
    storeCpu: (server.store.cpu() - before.storeCpu) / moves,
    gameBytes: (((await bytes()) - before.bytes) * MOVES_PER_GAME) / moves,
  };
}
