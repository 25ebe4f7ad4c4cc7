// How long bystanders wait beside each heavy load, on a server with its default limits.
import { fork } from "node:child_process";
import { once } from "node:events";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SCRIPT } from "./clients.js";
import { LOADS } from "./heavy-loads.js";
import { open } from "./plain-client.js";
import { percentile, scaled } from "./sampling.js";
import { start } from "./servers.js";

export const HEAVY_CONNECTIONS = scaled(64);
const BYSTANDERS = 25;
const MOVES = scaled(400);
const MOVE_EVERY_MS = 10;
const GIVE_UP_MS = 5000;
const BYSTANDERS_ADDRESS = "127.0.0.2";

/** By load, the p99 of a bystander's wait, in milliseconds. */
export async function fairness() {
  const figures = {};
  for (const name of Object.keys(LOADS)) figures[name] = percentile(await waitsBeside(name), 0.99);
  return figures;
}

async function waitsBeside(name) {
  const server = await start("limited");
  const players = await Promise.all(Array.from({ length: BYSTANDERS }, () => player(server)));
  const heavy = fork(path.join(import.meta.dirname, "heavy-client.js"), [server.port, name, HEAVY_CONNECTIONS]);
  const failed = (code) => {
    throw new Error(`The load ${name} ended with status ${code}.`);
  };
  heavy.on("exit", failed);
  // It shares a core with the bystanders, whose waits must be the server's doing.
  os.setPriority(heavy.pid, os.constants.priority.PRIORITY_LOW);
  await once(heavy, "message");
  const waits = await play(players);
  heavy.off("exit", failed).kill("SIGKILL");
  await Promise.all([once(heavy, "exit"), server.kill()]);
  return waits;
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

/** Moves are sent on time whether or not earlier ones are answered, so that a stall counts for all that it delays. */
async function play(players) {
  const waits = [];
  while (waits.length < MOVES) {
    waits.push(timed(players[waits.length % players.length]));
    await sleep(MOVE_EVERY_MS);
  }
  return Promise.all(waits);
}

async function timed(ask) {
  const startedAt = performance.now();
  await Promise.race([ask(), sleep(GIVE_UP_MS)]);
  return performance.now() - startedAt;
}
