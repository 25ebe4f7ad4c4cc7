// Starts the servers to be measured, on one core. The load comes from the other.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { serveArguments, startServer } from "../../scripts/rig/node.mjs";
import { startRedis } from "../../scripts/rig/redis.mjs";

const cores = /Cpus_allowed_list:\s*(\S+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))[1].match(/\d+/g);
const [SERVER_CORE, LOAD_CORE] = [cores[0], cores.at(-1)];
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "tictactoe-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** The servers that are compared, by name. The first is the yardstick. */
export const NAMES = {
  bare: "bare ws",
  ours: "tictactoe-rooms",
  colyseus: "Colyseus, tuned",
  boardgame: "boardgame.io",
};

/** The same, and the two peers that save each change to SQLite before they answer. Only a move is measured on those. */
export const NAMES_WITH_SAVING = { ...NAMES, "bare-saving": "bare ws, saving", "colyseus-saving": "Colyseus, saving" };

/** The peers that save do not flush each commit, so ours is told not to. */
const ours = (store) => [...serveArguments(store), "--sync", "normal"];

/** An empty folder, which goes when the benchmark ends. */
export const newFolder = () => fs.mkdtempSync(path.join(scratch, "run-"));

/** Runs a measurement with this process on the load's core. */
export async function pinned(measure) {
  pin(process.pid, LOAD_CORE);
  try {
    return await measure();
  } finally {
    pin(process.pid, `${SERVER_CORE}-${LOAD_CORE}`);
  }
}

/** Starts one of `NAMES_WITH_SAVING`. Ours, and a peer that saves, takes a store, which is by default a new SQLite file. */
export async function start(name, store = path.join(newFolder(), "rooms.db")) {
  const [kind, saves] = name.split("-");
  const peer = [path.join(import.meta.dirname, `../peers/${kind}.js`), ...(saves ? [store] : [])];
  const server = await startServer(kind === "ours" ? ours(store) : peer, ["taskset", "-c", SERVER_CORE]);
  return { ...server, kind, cpu: () => cpuOf(server.pid) };
}

/** Starts ours with its default limits, and with `/metrics` for the load that asks for it. */
export function startLimited(store = path.join(newFolder(), "rooms.db")) {
  const program = ours(store).filter((argument) => argument !== "--no-rate-limits");
  return startServer([...program, "--metrics"], ["taskset", "-c", SERVER_CORE]);
}

/** Starts a Redis with durable settings, on the servers' core. */
export async function startStore() {
  const redis = await startRedis(newFolder());
  pin(redis.child.pid, SERVER_CORE);
  return { ...redis, cpu: () => cpuOf(redis.child.pid) };
}

/** Runs a measurement with all the servers up, and stops them. */
export async function withServers(measure, kinds = Object.keys(NAMES)) {
  const servers = await Promise.all(kinds.map((kind) => start(kind)));
  const results = await measure(servers);
  await Promise.all(servers.map((server) => server.kill()));
  return Object.fromEntries(kinds.map((kind, i) => [kind, results[i]]));
}

function pin(pid, list) {
  execFileSync("taskset", ["--all-tasks", "--cpu-list", "--pid", list, pid]);
}

/** The microseconds that a process's threads have run, in user and kernel mode. */
function cpuOf(pid) {
  const ran = (thread) => Number.parseInt(fs.readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"), 10);
  return fs.readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + ran(thread) / 1000, 0);
}
