// What many connections cost: players who are thinking, and spectators.
import { setTimeout as sleep } from "node:timers/promises";
import { connect, connectMany, reach, step } from "./clients.js";
import { inTurns, scaled } from "./sampling.js";
import { start } from "./servers.js";

export const COMPARED = ["bare", "ours", "released", "colyseus"];
const IDLE_ROOMS = scaled(5000);
const SETTLE_MS = scaled(3000);
const SPECTATORS = scaled(2000);
const WARM_UP_MS = scaled(2000);
const TURN_MS = 400;
const TURNS = scaled(16);

export const crowds = async () => ({ memory: await memory(), spectators: await spectators() });

/** By server, the KiB that an idle room and its player add to the process, and to its live objects. */
async function memory() {
  const figures = {};
  // One server at a time, since all their sockets together would pass a usual limit on open files.
  for (const name of COMPARED) {
    const server = await start(name);
    await sleep(SETTLE_MS);
    const before = await server.memory();
    await connectMany(IDLE_ROOMS, () => connect(server));
    await sleep(SETTLE_MS);
    const after = await server.memory();
    const kibPerRoom = (field) => (after[field] - before[field]) / IDLE_ROOMS / 1024;
    figures[name] = { rss: kibPerRoom("rss"), heap: kibPerRoom("heapUsed") };
    await server.kill();
  }
  return figures;
}

/** By server, the microseconds of CPU that it takes to update one spectator. */
async function spectators() {
  const rooms = [];
  for (const name of COMPARED) {
    const server = await start(name);
    const player = await connect(server);
    rooms.push({ server, player, crowd: await connectMany(SPECTATORS, () => connect(server, player.roomId)) });
  }
  for (const room of rooms) await playBeforeCrowd(room, WARM_UP_MS);
  // CPU is read around all the turns, so that work which a server puts off until after its turn counts too.
  const runs = rooms.map((room) => ({ ...room, updates: 0, cpuBefore: room.server.cpu() }));
  await inTurns(runs, TURNS, async (run) => {
    run.updates += await playBeforeCrowd(run, TURN_MS);
  });
  const figures = runs.map(({ server, updates, cpuBefore }) => [server.name, (server.cpu() - cpuBefore) / updates]);
  await Promise.all(rooms.map(({ server }) => server.kill()));
  return Object.fromEntries(figures);
}

/** Each move waits until the whole crowd has the last. Resolves with how many updates they were sent. */
async function playBeforeCrowd({ player, crowd }, ms) {
  let updates = 0;
  for (const endsAt = performance.now() + ms; performance.now() < endsAt; updates += crowd.length) {
    await Promise.all([...crowd.map((client) => reach(client, player.state.version + 1)), step(player)]);
  }
  return updates;
}
