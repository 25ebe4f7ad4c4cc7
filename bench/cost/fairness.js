// How long bystanders wait beside each heavy load, on a server with its default limits.
import { fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { REDIS_SERVER } from "../../scripts/rig/redis.mjs";
import { LOADS } from "./heavy-loads.js";
import { percentile } from "./paired.js";
import { open } from "./plain-client.js";
import { startLimited, startStore } from "./servers.js";

const BYSTANDERS = 25;
const MOVES = 400;
const MOVE_EVERY_MS = 10;
const GIVE_UP_MS = 5000;
const BYSTANDERS_ADDRESS = "127.0.0.2";
/** Five moves that beat `classic`. Then a rematch. */
const SCRIPT = [4, 2, 3, 7, 5, undefined];

/** The heavy clients that are tried. The single connection shares the bystanders' address, which is the harder case. */
const CROWDS = [
  { connections: 1, address: BYSTANDERS_ADDRESS },
  { connections: 64, address: "127.0.0.3" },
];

/** For each load, the figures for each store and crowd. */
export async function fairness({ loads = Object.keys(LOADS) }) {
  const stores = spawnSync(REDIS_SERVER, ["--version"]).error ? ["SQLite"] : ["SQLite", "Redis"];
  const figures = {};
  for (const name of loads) {
    figures[name] = [];
    for (const store of stores) {
      for (const crowd of CROWDS) {
        const result = await beside(name, crowd, store);
        console.error(`  ${name}, ${store}, ${crowd.connections}: ${JSON.stringify(result, roundNumbers)}`);
        figures[name].push({ store, ...crowd, ...result });
      }
    }
  }
  return { fairness: figures };
}

const roundNumbers = (_, value) => (typeof value === "number" ? Math.round(value) : value);

async function beside(name, { connections, address }, store) {
  const redis = store === "Redis" ? await startStore() : undefined;
  const server = await startLimited(redis?.url);
  const players = await Promise.all(Array.from({ length: BYSTANDERS }, () => player(server)));
  const askForHint = LOADS[name].searches || name === "nothing" ? await learner(server) : undefined;
  const heavy = fork(path.join(import.meta.dirname, "heavy-client.js"), [server.port, address, name, connections]);
  const failed = (code) => {
    throw new Error(`The load ${name} ended with status ${code}.`);
  };
  heavy.on("exit", failed);
  // It shares a core with the bystanders, whose waits must be the server's doing.
  os.setPriority(heavy.pid, os.constants.priority.PRIORITY_LOW);
  await once(heavy, "message");
  heavy.send("start");
  const [waits, hints = []] = await Promise.all([play(players), askForHint && timeHints(askForHint)]);
  heavy.send("count");
  const [tally] = await once(heavy, "message");
  heavy.off("exit", failed).kill("SIGKILL");
  await Promise.all([once(heavy, "exit"), server.kill(), redis?.kill()]);
  return { p99: percentile(waits, 0.99), hint: percentile(hints, 1), ...tally };
}

/** A function that takes the next step of game after game. */
async function player({ port }) {
  const { ask } = await open(port, BYSTANDERS_ADDRESS);
  const { code: room } = (await ask({ type: "create", level: "classic" })).room;
  let steps = 0;
  return () => {
    const cell = SCRIPT[steps++ % SCRIPT.length];
    if (cell === undefined) return ask({ type: "rematch", room });
    return ask({ type: "move", room, row: Math.floor(cell / 3), col: cell % 3 });
  };
}

/** A function that asks for a hint on a big board. The first is asked here, to start the worker. */
async function learner({ port }) {
  const { ask } = await open(port, BYSTANDERS_ADDRESS);
  const { room } = await ask({ type: "create", opponent: "local", rules: { rows: 15, cols: 15 }, opening: [[7, 7]] });
  const askForHint = () => ask({ type: "hint", room: room.code });
  await askForHint();
  return askForHint;
}

/** Moves are sent on time whether or not earlier ones are answered, so that a stall counts for all that it delays. */
async function play(players) {
  const waits = [];
  while (waits.length < MOVES) {
    waits.push(timed(players[waits.length % players.length]));
    await sleep(MOVE_EVERY_MS);
  }
  return Promise.all(waits);
}

/** A hint that is refused counts as one that never came. */
async function timeHints(askForHint) {
  const waits = [];
  while (waits.length < 4) {
    await sleep(200);
    waits.push(await timed(askForHint).catch(() => Infinity));
  }
  return waits;
}

async function timed(ask) {
  const startedAt = performance.now();
  await Promise.race([ask(), sleep(GIVE_UP_MS)]);
  return performance.now() - startedAt;
}
