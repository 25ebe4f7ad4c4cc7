import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { freePort } from "../../scripts/rig/free-port.mjs";
import { COMMAND } from "../../scripts/rig/node.mjs";
import { inTurns, percentile, scaled } from "./sampling.js";
import { newFolder, SLOW_DISK } from "./servers.js";

const EMPTY_BOARD = /7 \| 8 \| 9/;
/** The Node that runs npm, and not one that was fetched for Colyseus: builds differ widely in how fast they start. */
const NODE = process.env.npm_node_execpath ?? process.execPath;

/** Milliseconds until `tictactoe play`, hosting its own server, prints a board; and until `node -e 0` ends. */
export async function launch() {
  const env = { PATH: process.env.PATH, TICTACTOE_HOME: newFolder(), TICTACTOE_PORT: await freePort(), ...SLOW_DISK };
  const runs = [
    { args: ["-e", "0"], times: [] },
    { args: [COMMAND, "play"], times: [], awaits: EMPTY_BOARD },
  ];
  await inTurns(runs, scaled(21), async ({ args, times, awaits }) => {
    const startedAt = performance.now();
    const child = spawn(NODE, args, { env, timeout: 10_000, stdio: ["pipe", "pipe", "inherit"] });
    let [printed, shownAt] = [""];
    child.stdout.on("data", (text) => {
      printed += text;
      if (shownAt || !awaits.test(printed)) return;
      shownAt = performance.now();
      child.stdin.end("quit\n");
    });
    await once(child, "exit");
    if (awaits && !shownAt) throw new Error(`No board was printed:\n${printed}`);
    times.push((shownAt ?? performance.now()) - startedAt);
  });
  const [bare, ours] = runs.map(({ times }) => percentile(times, 0.5));
  return { version: execFileSync(NODE, ["-p", "process.versions.node"], { encoding: "utf8" }).trim(), bare, ours };
}
