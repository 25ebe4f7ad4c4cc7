// What `match` adds to the time that two programs need anyway.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { Game, RulesEngine } from "../../entry/dist/rules.js";
import { COMMAND } from "../../scripts/rig/node.mjs";
import { percentile, scaled } from "./sampling.js";

const PROGRAM = `"${process.execPath}" -e 'require("readline").createInterface(process.stdin).on("line", (line) => {
  const [row, col] = JSON.parse(line).validMoves[0]; console.log(JSON.stringify({ row, col })) })'`;
const MATCHES = [
  { board: "3", rules: {}, games: scaled(6000) },
  { board: "15", rules: { rows: 15 }, games: scaled(400) },
];

/** For each board, the milliseconds under a bare loop and under `match`, and the faults under a limit of 20 ms. */
export async function referee() {
  const figures = [];
  for (const { board, rules, games } of MATCHES) {
    const options = `--board ${board} --games ${games} --openings none --concurrency 1 --move-seconds 0.02 --json`;
    const args = [COMMAND, "match", PROGRAM, PROGRAM, ...options.split(" ")];
    const [bare, ours, faults] = [[], [], []];
    for (let run = 0; run < 3; run++) {
      bare.push(await timeOf(() => passLines(linesOfGame(rules), games)));
      ours.push(
        await timeOf(() => faults.push(...JSON.parse(execFileSync(process.execPath, args, { stdio: "pipe" })).faults)),
      );
    }
    const times = { bare: percentile(bare, 0.5), ours: percentile(ours, 0.5) };
    figures.push({ board, games, ...times, faults: faults.reduce((sum, count) => sum + count) });
  }
  return figures;
}

async function timeOf(run) {
  const startedAt = performance.now();
  await run();
  return performance.now() - startedAt;
}

/** The turns of the one game that the programs play. */
function linesOfGame(given) {
  const engine = new RulesEngine(given);
  const pairs = (moves) => moves.map(({ row, col }) => [row, col]);
  const lines = [];
  for (let game = Game.start(undefined, undefined, engine); game.turn; game = game.play(game.validMoves()[0])) {
    const turn = { board: game.board.toRows(), moves: pairs(game.moves), symbol: game.turn, rules: engine.rules };
    lines.push(`${JSON.stringify({ ...turn, validMoves: pairs(game.validMoves()) })}\n`);
  }
  return lines;
}

async function passLines(lines, games) {
  const programs = [0, 1].map(() => spawn(PROGRAM, { shell: true }));
  for (let game = 0; game < games; game++) {
    for (const [ply, line] of lines.entries()) {
      const { stdin, stdout } = programs[(game + ply) % 2];
      stdin.write(line);
      await once(stdout, "data");
    }
  }
  for (const { stdin } of programs) stdin.end();
}
