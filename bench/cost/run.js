// Runs the measurements that are named, or all of them, and prints the figures. `--publish` puts them in the docs.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { REDIS_SERVER } from "../../scripts/rig/redis.mjs";
import { idle, latency, move, spectators, visit } from "./against-peers.js";
import { chart } from "./chart.js";
import { fairness } from "./fairness.js";
import { growth } from "./growth.js";
import { launch } from "./launch.js";
import { paced, redis } from "./paced.js";
import { recovery } from "./recovery.js";
import { referee } from "./referee.js";
import { details, summary } from "./report.js";
import { pinned } from "./servers.js";
import { tournament } from "./tournament.js";

const [FEWEST_BOTS, MOST_BOTS] = [4, 64];
const RUNS = {
  launch,
  paced,
  move,
  spectators,
  visit,
  latency,
  idle,
  redis,
  growth,
  recovery,
  referee,
  tournament: () => tournament({ bots: Number(flags.bots ?? MOST_BOTS) }),
  fairness: () => fairness({ loads: flags.loads?.split(",") }),
};
const ROOT = path.join(import.meta.dirname, "../..");
const FIGURES = /(?<=<!-- figures -->\n)[\s\S]*(?=\n<!-- \/figures -->)/;

const options = {
  publish: { type: "boolean" },
  servers: { type: "string" },
  loads: { type: "string" },
  bots: { type: "string" },
};
const { values: flags, positionals } = parseArgs({ options, allowPositionals: true });
const names = positionals.length > 0 ? positionals : Object.keys(RUNS);
const unknown = names.find((name) => !RUNS[name]);
if (unknown || (flags.publish && process.argv.length > 3)) {
  console.error(`Give --publish alone, or any of: ${Object.keys(RUNS).join(", ")}.`);
  process.exit(2);
}
if (flags.bots !== undefined && !(/^\d+$/.test(flags.bots) && flags.bots >= FEWEST_BOTS && flags.bots <= MOST_BOTS)) {
  console.error(`--bots takes a whole number from ${FEWEST_BOTS} to ${MOST_BOTS}.`);
  process.exit(2);
}

for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
const figures = {};
for (const name of names) {
  if (["redis", "recovery"].includes(name) && spawnSync(REDIS_SERVER, ["--version"]).error) {
    console.error(`Skipping ${name}, because ${REDIS_SERVER} is not installed.`);
    continue;
  }
  console.error(`Measuring ${name}...`);
  const measured = await (["launch", "referee"].includes(name)
    ? RUNS[name]()
    : pinned(() => RUNS[name](flags.servers?.split(","))));
  // A later measurement that fails would lose these.
  if (names.length > 1) console.error(JSON.stringify(measured));
  Object.assign(figures, measured);
}

const machine = `Node ${process.versions.node}, Linux, ${os.availableParallelism()} cores of ${os.cpus()[0].model}.`;
const pages = { "docs/performance.md": summary(figures), "bench/README.md": details(figures) };
console.log(`\n${[machine, ...Object.values(pages)].filter(Boolean).join("\n\n")}`);
if (flags.publish) {
  for (const [name, tables] of Object.entries(pages)) {
    const page = path.join(ROOT, name);
    fs.writeFileSync(page, fs.readFileSync(page, "utf8").replace(FIGURES, `${machine}\n\n${tables}`));
  }
  fs.writeFileSync(path.join(ROOT, "docs/performance.svg"), chart(figures));
}
process.exit();
