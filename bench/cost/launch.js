import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { freePort } from "../../scripts/rig/free-port.mjs";
import { COMMAND } from "../../scripts/rig/node.mjs";
import { inTurns, percentile } from "./paired.js";
import { newFolder } from "./servers.js";

const EMPTY_BOARD = /7 \| 8 \| 9/;

/** On this Node, and on the one that runs npm if that is another: builds differ widely in how fast they start. */
export async function launch() {
  const figures = [];
  for (const node of new Set([process.execPath, process.env.npm_node_execpath ?? process.execPath])) {
    figures.push({
      version: execFileSync(node, ["-p", "process.versions.node"]).toString().trim(),
      ...(await launchOn(node)),
    });
  }
  return { launch: figures };
}

/** Milliseconds until `tictactoe play`, hosting its own server, prints a board; and until `node -e 0` ends. */
async function launchOn(program) {
  const env = { PATH: process.env.PATH, TICTACTOE_HOME: newFolder(), TICTACTOE_PORT: await freePort() };
  const runs = [
    { args: ["-e", "0"], times: [] },
    { args: [COMMAND, "play"], times: [], awaits: EMPTY_BOARD },
  ];
  await inTurns(runs, 21, async ({ args, times, awaits }) => {
    const startedAt = performance.now();
    const child = spawn(program, args, { env, timeout: 10_000, stdio: ["pipe", "pipe", "inherit"] });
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
  const [node, ours] = runs.map(({ times }) => percentile(times, 0.5));
  return { node, ours };
}
