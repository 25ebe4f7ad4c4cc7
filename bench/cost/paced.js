// Moves that arrive one at a time, as people make them. A saturated server shares each wake-up and commit among many.
import { setImmediate as nextTurn } from "node:timers/promises";
import { connect, connectMany, SCRIPT, step } from "./clients.js";
import { NAMES_WITH_SAVING, start, startStore } from "./servers.js";

const ROOMS = 2000;
const RATES = [1000, 200];
const REDIS_RATE = 1000;
/** A game's moves are followed by a rematch, whose cost is counted in with theirs. */
const REQUESTS_PER_MOVE = SCRIPT.length / (SCRIPT.length - 1);
const WARM_UP_ROUNDS = 12;
/** Longer than any work that a server puts off, so that the measured time has its steady share of that. */
const SETTLE_MS = 12_000;
const MEASURE_MS = 25_000;

/** Sends moves to random rooms at random instants, `rate` a second on average. Resolves with how many were made. */
async function playAt(rate, clients, ms) {
  const free = [...clients];
  let moves = 0;
  const play = async () => {
    const [client] = free.splice(Math.floor(Math.random() * free.length), 1);
    const made = await step(client);
    moves += made;
    free.push(client);
  };
  const gapMs = () => (-1000 * Math.log(1 - Math.random())) / (rate * REQUESTS_PER_MOVE);
  const endsAt = performance.now() + ms;
  const playing = [];
  for (let dueAt = performance.now(); dueAt < endsAt; dueAt += gapMs()) {
    // A timer fires on whole milliseconds, which would send the moves in groups.
    while (performance.now() < dueAt || free.length === 0) await nextTurn();
    playing.push(play());
  }
  await Promise.all(playing);
  return moves;
}

async function prepare(kind, store) {
  const server = await start(kind, store);
  const clients = await connectMany(ROOMS, () => connect(server));
  for (let round = 0; round < WARM_UP_ROUNDS; round++) await Promise.all(clients.map(step));
  // Rooms are left at every stage of a game, or they would all end theirs together.
  for (let stage = 1; stage < SCRIPT.length; stage++)
    await Promise.all(clients.filter((_, i) => i % SCRIPT.length >= stage).map(step));
  return { server, clients };
}

/** The microseconds of CPU that a move costs the server, and then each of some other processes. */
async function cpuPerMove({ server, clients }, rate, others = []) {
  const processes = [server, ...others];
  await playAt(rate, clients, SETTLE_MS);
  const before = processes.map((each) => each.cpu());
  const moves = await playAt(rate, clients, MEASURE_MS);
  return processes.map((each, i) => (each.cpu() - before[i]) / moves);
}

/**
 * Each server plays at the same time as bare `ws`, so both meet the same noise. Its figure is its ratio to bare `ws`
 * then, times the mean of all the runs of bare `ws`.
 */
export async function paced(kinds = Object.keys(NAMES_WITH_SAVING)) {
  const bare = await prepare("bare");
  const runs = [];
  for (const kind of kinds.filter((each) => each !== "bare")) {
    const other = await prepare(kind);
    for (const rate of RATES) {
      const [[yardstick], [own]] = await Promise.all([bare, other].map((load) => cpuPerMove(load, rate)));
      runs.push({ kind, rate, yardstick, ratio: own / yardstick });
    }
    await other.server.kill();
  }
  await bare.server.kill();

  const figuresAt = (rate) => {
    const own = runs.filter((run) => run.rate === rate);
    const mean = own.reduce((sum, { yardstick }) => sum + yardstick, 0) / own.length;
    return { bare: mean, ...Object.fromEntries(own.map(({ kind, ratio }) => [kind, ratio * mean])) };
  };
  return Object.fromEntries(RATES.map((rate) => [`paced${rate}`, figuresAt(rate)]));
}

/** The CPU for a move on bare `ws`, and at the same time on a node that uses Redis, and in that Redis. */
export async function redis() {
  const redisServer = await startStore();
  const loads = [await prepare("bare"), await prepare("ours", redisServer.url)];
  const [[bare], [node, store]] = await Promise.all([
    cpuPerMove(loads[0], REDIS_RATE),
    cpuPerMove(loads[1], REDIS_RATE, [redisServer]),
  ]);
  for (const each of [...loads.map(({ server }) => server), redisServer]) await each.kill();
  return { redis: { rate: REDIS_RATE, bare, node, store } };
}
