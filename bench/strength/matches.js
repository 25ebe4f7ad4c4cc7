// Plays `hard` against outside opponents, at the server's time for a move. Name matches to play only those.
import { execFileSync } from "node:child_process";
import { COMMAND } from "../../scripts/rig/node.mjs";

const RANDOM = "node ../../docs/starters/starter.mjs";
const neverLoses = ({ losses }) => losses === 0;
// A match that must not be lost starts from the empty board, since an opening is only about even.
const MATCHES = {
  emacs: ["node opponents.js emacs", "--board 15 --games 40", ({ wins }) => wins >= 36],
  "mcts-4": ["node opponents.js mcts", "--board 4 --games 50 --openings none", neverLoses],
  "random-4": [RANDOM, "--board 4 --games 50 --openings none", neverLoses],
  "mcts-5": ["node opponents.js mcts", "--board 5 --games 50 --openings none", neverLoses],
  "random-5": [RANDOM, "--board 5 --games 50 --openings none", neverLoses],
  "random-ultimate": [RANDOM, "--board ultimate --games 100", ({ wins }) => wins === 100],
  "uct-ultimate": ["node opponents.js uct", "--board ultimate --games 40", ({ wins, draws }) => wins + draws / 2 >= 30],
};
const COMMON = "--seed 7333 --concurrency 1 --move-seconds 600 --json";

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MATCHES);
const unknown = names.find((name) => !MATCHES[name]);
if (unknown) throw new Error(`There is no match "${unknown}". Choose from: ${Object.keys(MATCHES).join(", ")}.`);
for (const name of names) {
  const [opponent, options, passes] = MATCHES[name];
  const args = [
    COMMAND,
    "match",
    "hard (computer): hard",
    `${name}: ${opponent}`,
    ...`${options} ${COMMON}`.split(" "),
  ];
  const stdio = ["ignore", "pipe", "inherit"];
  const summary = JSON.parse(execFileSync(process.execPath, args, { cwd: new URL(".", import.meta.url), stdio }));
  console.log(`${name}: ${JSON.stringify(summary)}`);
  if (!passes(summary) || summary.faults.some(Boolean)) process.exitCode = 1;
}
