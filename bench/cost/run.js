// Runs the measurements that are named, or all of them, and prints the figures. `--publish` puts them in the docs.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { crowds } from "./crowds.js";
import { fairness } from "./fairness.js";
import { launch } from "./launch.js";
import { paced } from "./paced.js";
import { referee } from "./referee.js";
import { tables } from "./report.js";
import { pinned, ROOT } from "./servers.js";

const MEASUREMENTS = {
  launch,
  referee,
  paced: () => pinned(paced),
  crowds: () => pinned(crowds),
  fairness: () => pinned(fairness),
};
const PAGE = path.join(ROOT, "docs/performance.md");
const PLACES = /(<!-- figures: (\w+) -->\n).*?(<!-- \/figures -->)/gs;

const options = { publish: { type: "boolean" }, quick: { type: "boolean" } };
const { values: flags, positionals } = parseArgs({ options, allowPositionals: true });
const names = positionals.length > 0 ? positionals : Object.keys(MEASUREMENTS);
if (names.some((name) => !MEASUREMENTS[name]) || (flags.publish && flags.quick)) {
  console.error(`Give --publish or --quick or neither, and any of: ${Object.keys(MEASUREMENTS).join(", ")}.`);
  process.exit(2);
}

for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
const machine = `Node ${process.versions.node}, Linux, ${os.availableParallelism()} cores of ${os.cpus()[0].model}.`;
const figures = {};
for (const name of names) {
  console.error(`Measuring ${name}, ${Math.round(process.uptime())} s in...`);
  figures[name] = await MEASUREMENTS[name]();
  // A later measurement that fails would lose these.
  console.error(JSON.stringify(figures[name]));
}

const texts = { machine, ...tables(figures) };
console.log(`\n${Object.values(texts).join("\n\n")}`);
if (flags.publish) {
  const fill = (old, opening, name, closing) => (texts[name] ? `${opening}${texts[name]}\n${closing}` : old);
  fs.writeFileSync(PAGE, fs.readFileSync(PAGE, "utf8").replace(PLACES, fill));
}
process.exit();
