// Starts the servers to be measured, on one core and on a slow disk. The load comes from the other core.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { createClient } from "redis";
import { serveArguments, startServer } from "../../scripts/rig/node.mjs";
import { REDIS_SERVER, startRedis } from "../../scripts/rig/redis.mjs";

export const ROOT = path.join(import.meta.dirname, "../..");
export const FLUSH_MS = 4;
export const HAS_REDIS = !spawnSync(REDIS_SERVER, ["--version"]).error;

const cores = /Cpus_allowed_list:\s*(\S+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))[1].match(/\d+/g);
const [SERVER_CORE, LOAD_CORE] = [cores[0], cores.at(-1)];
const MICROSECONDS_PER_TICK = 1e6 / Number(execFileSync("getconf", ["CLK_TCK"]));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "tictactoe-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** The variables under which each of a program's flushes takes `FLUSH_MS`. */
export const SLOW_DISK = { LD_PRELOAD: path.join(scratch, "disk.so"), DISK_FLUSH_MS: String(FLUSH_MS) };
execFileSync("cc", ["-shared", "-fPIC", "-o", SLOW_DISK.LD_PRELOAD, path.join(ROOT, "test/support/disk.c")]);
const WRAPPER = ["taskset", "-c", SERVER_CORE, "env", ...Object.entries(SLOW_DISK).map((pair) => pair.join("="))];

/** An empty folder, which goes when the benchmark ends. */
export const newFolder = () => fs.mkdtempSync(path.join(scratch, "run-"));

const peer = (name) => path.join(ROOT, `bench/peers/${name}.js`);
const released = (store) => serveArguments(store).with(0, `${process.env.BENCH_RELEASE}/entry/dist/tictactoe.js`);

/** For each server, the protocol that it speaks, and what Node is given to run it on a store. */
const SERVERS = {
  bare: { protocol: "bare", program: () => [peer("bare")] },
  colyseus: { protocol: "colyseus", program: (store) => [peer("colyseus"), store] },
  ours: { protocol: "ours", program: serveArguments },
  redis: { protocol: "ours", program: serveArguments },
  released: { protocol: "ours", program: released },
  limited: { protocol: "ours", program: (store) => serveArguments(store).filter((arg) => arg !== "--no-rate-limits") },
};

/** Starts one of `SERVERS`, on a new store. */
export async function start(name) {
  const { protocol, program } = SERVERS[name];
  const store = name === "redis" ? await redisStore() : sqliteStore();
  const server = await startServer(program(store.place), WRAPPER);
  const kill = () => server.kill().then(store.kill);
  return { ...server, name, protocol, store, cpu: () => cpuOf(server.pid), kill };
}

function sqliteStore() {
  const place = path.join(newFolder(), "rooms.db");
  const bytes = () => {
    const db = new DatabaseSync(place, { readOnly: true, timeout: 1000 });
    const { size } = db.prepare("SELECT page_count * page_size AS size FROM pragma_page_count, pragma_page_size").get();
    db.close();
    return size;
  };
  return { place, bytes, cpu: () => 0 };
}

async function redisStore() {
  // Redis inherits this process's variables.
  Object.assign(process.env, SLOW_DISK);
  const redis = await startRedis(newFolder());
  for (const name of Object.keys(SLOW_DISK)) delete process.env[name];
  pin(redis.child.pid, SERVER_CORE);
  const bytes = async () => {
    const client = await createClient({ url: redis.url }).connect();
    const info = await client.info("memory");
    client.destroy();
    return Number(/used_memory:(\d+)/.exec(info)[1]);
  };
  return { place: redis.url, bytes, cpu: () => cpuOf(redis.child.pid), kill: redis.kill };
}

/** Runs a measurement with this process on the load's core. */
export async function pinned(measure) {
  pin(process.pid, LOAD_CORE);
  try {
    return await measure();
  } finally {
    pin(process.pid, `${SERVER_CORE}-${LOAD_CORE}`);
  }
}

function pin(pid, list) {
  execFileSync("taskset", ["--all-tasks", "--cpu-list", "--pid", list, pid]);
}

/** The microseconds that a process has run, in user and kernel mode. Threads that have ended count too. */
function cpuOf(pid) {
  const [user, kernel] = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11);
  return (Number(user) + Number(kernel)) * MICROSECONDS_PER_TICK;
}
