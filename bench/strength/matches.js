// Plays `hard` against outside opponents, at the server's time for a move, and each level against the one below.
// Name matches to play only those. `ladder` names every match between levels.
import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { COMMAND } from "../../scripts/rig/node.mjs";

const RANDOM = "node ../../docs/starters/starter.mjs";
const RELEASED = "node opponents.js released";
const neverLoses = ({ losses }) => losses === 0;
const scoreOf = ({ games, wins, draws }) => (wins + draws / 2) / games;
const scoresAtLeast = (least) => (summary) => scoreOf(summary) >= least;
// A match that must not be lost starts from the empty board, since an opening is only about even.
const AGAINST_HARD = {
  released: [RELEASED, "--board 15 --games 100", scoresAtLeast(0.9)],
  emacs: ["node opponents.js emacs", "--board 15 --games 40", ({ wins }) => wins >= 36],
  "mcts-4": ["node opponents.js mcts", "--board 4 --games 50 --openings none", neverLoses],
  "random-4": [RANDOM, "--board 4 --games 50 --openings none", neverLoses],
  "mcts-5": ["node opponents.js mcts", "--board 5 --games 50 --openings none", neverLoses],
  "random-5": [RANDOM, "--board 5 --games 50 --openings none", neverLoses],
  "random-ultimate": [RANDOM, "--board ultimate --games 100", ({ wins }) => wins === 100],
  "uct-ultimate": ["node opponents.js uct", "--board ultimate --games 40", scoresAtLeast(0.75)],
};
/** How many games levels 2 to 10 each play against the one below. The higher ones cost more. */
const LADDER_GAMES = [200, 200, 200, 200, 200, 100, 100, 60, 40];
const COMMON = `--seed 7333 --concurrency ${availableParallelism()} --move-seconds 600 --json`;

const computer = (level) => `level ${level} (computer): ${level}`;
const isOneStep = (summary) => scoreOf(summary) >= 0.6 && scoreOf(summary) <= 0.9;

const matches = new Map();
for (const [name, [opponent, options, passes]] of Object.entries(AGAINST_HARD)) {
  matches.set(name, { sides: [computer("hard"), `${name}: ${opponent}`], options, passes });
}
matches.set("tenth", {
  sides: [`hard at 80 ms: node "${COMMAND}" engine --move-ms 80`, `released: ${RELEASED}`],
  options: "--board 15 --games 100",
  passes: scoresAtLeast(0.5),
});
for (const board of ["15", "ultimate"]) {
  for (const [at, games] of LADDER_GAMES.entries()) {
    const [level, options] = [at + 2, `--board ${board} --games ${games}`];
    const sides = [computer(level), computer(level - 1)];
    matches.set(`ladder-${board}-${level}`, { sides, options, passes: isOneStep });
  }
}

/** The matches that a word names: one by its whole name, or several by the start that they share. */
function named(word) {
  const names = [...matches.keys()].filter((name) => name === word || name.startsWith(`${word}-`));
  if (names.length > 0) return names;
  console.error(`There is no match "${word}". Choose from: ${[...matches.keys()].join(", ")}.`);
  process.exit(2);
}

for (const name of process.argv.length > 2 ? process.argv.slice(2).flatMap(named) : matches.keys()) {
  const { sides, options, passes } = matches.get(name);
  const args = [COMMAND, "match", ...sides, ...`${options} ${COMMON}`.split(" ")];
  const stdio = ["ignore", "pipe", "inherit"];
  const summary = JSON.parse(execFileSync(process.execPath, args, { cwd: new URL(".", import.meta.url), stdio }));
  console.log(`${name}: ${JSON.stringify(summary)}`);
  if (!passes(summary) || summary.faults.some(Boolean)) process.exitCode = 1;
}
