import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { RulesEngine } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { playMatch } from "../../client/bot/referee.js";
import { jsonBot, lineBot } from "../support/bots.js";
import { tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { needsPosix } from "../support/platform.js";

/** The shell command for one of `bots.ts`'s programs. */
function shell([node, , source]) {
  const file = path.join(scratch(), "bot.cjs");
  fs.writeFileSync(file, `const fs = require("fs"); ${source}`);
  return `"${node}" "${file}"`;
}

const PLAY = "const [row, col] = turn.validMoves[0]; console.log(JSON.stringify({ row, col }))";
const firstValid = (code = "") => shell(jsonBot(`${code}; ${PLAY}`));
const match = (...args) => tictactoe(["match", "--start-seconds", "60", ...args]);
const summaryOf = async (...args) => JSON.parse((await match("--json", ...args).exited).stdout);
const filesIn = (folder, ending) =>
  fs.readdirSync(folder).flatMap((name) => (name.endsWith(ending) ? path.join(folder, name) : []));

test("a program with no randomness plays distinct games against itself, and no difference is shown", async () => {
  const sides = [firstValid(), firstValid(), "--board", "ultimate", "--games", "20", "--concurrency", "2"];
  expect(await summaryOf(...sides)).toMatchObject({ games: 20, distinct: 20, elo: 0, verdict: "unclear" });
  expect(await summaryOf(...sides, "--openings", "none")).toMatchObject({ games: 20, distinct: 2 });
});

test("without a second program it plays the computer, and --sprt stops early", async () => {
  const { status, stdout } = await match(firstValid(), "--board", "7", "--sprt", "-100,0", "--seed", "1").exited;
  expect(status).toBe(0);
  expect(stdout).toMatch(/of \d\d? games[\s\S]*nearer -100 Elo than 0\.\nA is weaker than Computer/);
});

test("saved games have logs marked by move, repeat with their seed, and open in replay", async () => {
  const talker = firstValid("console.error('thinking', turn.moves.length + 1, turn.game, turn.timeLeftMs)");
  const [folder, again] = [path.join(scratch(), "new"), scratch()];
  for (const save of [folder, again])
    await match(`Ada L: ${talker}`, firstValid(), "--games", "2", "--seed", "5", "--save", save).exited;
  const [file] = filesIn(folder, ".json");
  const [record, twin] = [file, filesIn(again, ".json")[0]].map((each) => JSON.parse(fs.readFileSync(each, "utf8")));
  expect([filesIn(folder, ".json").length, record.moves, record.assisted]).toEqual([2, twin.moves, undefined]);
  const log = fs.readFileSync(filesIn(folder, ".Ada_L.log")[0], "utf8");
  expect(log).toMatch(new RegExp(`^(--- move (\\d), as X ---\\nthinking \\2 ${record.id} \\d{4,5}\\n)+$`));

  const review = JSON.parse((await tictactoe(["replay", file, "--json"]).exited).stdout);
  expect([review.game, review.verdicts.length]).toEqual([record, record.moves.length]);
  fs.writeFileSync(file, JSON.stringify({ ...record, moves: record.moves.slice(1) }));
  const stderr = expect.stringContaining("Its moves do not lead to its board");
  expect(await tictactoe(["replay", file]).exited).toMatchObject({ status: 1, stderr });
});

test("Ctrl-C prints the result so far", async () => {
  const running = match(firstValid(), firstValid(), "--games", "1000000", "--json");
  await running.prints(/So far/);
  const { status, stdout } = await running.stop("SIGINT");
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { faults: [0, 0], verdict: "unclear" }]);
});

test("a late answer loses that game, and is counted as a fault", async () => {
  const slow = firstValid("if (state.hasMoved) return; state.hasMoved = true");
  const options = ["--games", "2", "--openings", "none", "--move-seconds", "0.25", "--json"];
  const { stdout, stderr } = await match(slow, ...options).exited;
  expect([JSON.parse(stdout).faults, stderr]).toEqual([[2, 0], expect.stringContaining("no answer in 0.25 s")]);
});

test("a fault before a program's first move is shown, and is saved however much the program printed", async () => {
  const onlyX = firstValid("if (turn.symbol === 'O') return console.error('x\\n'.repeat(30000))");
  const save = scratch();
  const limits = ["--move-seconds", "1", "--start-seconds", "3"];
  const options = ["--games", "2", "--openings", "none", "--save", save, ...limits];
  const { stderr } = await match(firstValid(), onlyX, ...options).exited;
  expect.soft(stderr).toContain("[B] Fault: The bot gave no answer");
  const log = fs.readFileSync(filesIn(save, ".B.log")[0], "utf8");
  expect(log.slice(-500)).toMatch(/left out\.\)\nFault: The bot gave no answer/);
});

test("a match that is stopped before its first move ends with no error", async () => {
  const side = { name: "A", bot: { protocol: "json", command: ["never-started"] } };
  const starts = [{ id: "1", opening: [] }].values();
  const stopped = { sides: [side, side], engine: new RulesEngine(), starts, concurrency: 1, system: process };
  await expect(playMatch({ ...stopped, signal: AbortSignal.abort() })).resolves.toBeUndefined();
});

test("one program's saved files are never taken for another's", async () => {
  const save = scratch();
  await match(`smith: ${firstValid()}`, `j.smith: ${firstValid()}`, "--games", "2", "--save", save).exited;
  expect.soft(filesIn(save, ".smith.log")).toHaveLength(2);
  const stderr = expect.stringContaining('"Ada L" and "ada_l" would have the same name in saved files');
  expect(await match("Ada L: a", "ada_l: b", "--save", save).exited).toMatchObject({ status: 2, stderr });
});

test("a program that never moves ends the match, with the cause", async () => {
  needsPosix("/dev/stdin");
  const { status, stdout, stderr } = await match(firstValid(), "cat /dev/stdin", "--json").exited;
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/B did not run.*cat: .*are sockets/);
});

test("a program that is not to move is suspended, and does not outlive kill -9", async () => {
  needsPosix("signals");
  const pidFile = path.join(scratch(), "pid");
  const stateOfProgram = () =>
    spawnSync("ps", ["-o", "stat=", "-p", fs.readFileSync(pidFile, "utf8")], { encoding: "utf8" }).stdout.trim();
  const waiter = firstValid(`fs.writeFileSync(${JSON.stringify(pidFile)}, String(process.pid))`);
  const running = match(waiter, shell(lineBot("")), "--move-seconds", "600", "--openings", "none", "--games", "2");
  await expect.poll(stateOfProgram).toMatch(/^T/);
  await running.stop("SIGKILL");
  await expect.poll(stateOfProgram).toMatch(/^Z|^$/);
});

test("a gomocup engine that strips only LF, and is silent on RESTART, plays on and has its messages saved", async () => {
  needsPosix("LF");
  const source = `let taken = [], rest = "";
    process.stdin.on("data", (data) => {
      const lines = (rest + data).split("\\n");
      rest = lines.pop();
      for (const line of lines) {
        if (line === "START 15") console.log("OK");
        if (line === "END") console.error("ended");
        taken.push(/\\d+,\\d+/.exec(line)?.[0]);
        if (line !== "BEGIN" && line !== "DONE" && !line.startsWith("TURN")) continue;
        const cell = Array.from({ length: 225 }, (_, at) => Math.floor(at / 15) + "," + (at % 15)).find((each) => !taken.includes(each));
        taken.push(cell);
        console.log("MESSAGE depth 1\\n" + cell);
      }
    })`;
  const [engine, save] = [`G (gomocup): ${shell([process.execPath, "", source])}`, scratch()];
  const options = ["--board", "15", "--games", "4", "--move-seconds", "2", "--start-seconds", "4", "--save", save];
  expect(await summaryOf(engine, firstValid(), ...options, "--concurrency", "1")).toMatchObject({
    games: 4,
    faults: [0, 0],
  });
  expect(fs.readFileSync(filesIn(save, ".G.log")[1], "utf8")).toMatch(/ended\n[\s\S]*MESSAGE depth 1/);
});

test.each([
  [["a", "b", "--level", "hard"], /--level is for the computer/],
  [["A (codingame): a", "--openings", "balanced"], /cannot be told an opening/],
  [["A (gomocup): a"], /square board with 5 in a row/],
  [["a", "--level", "classic", "--board", "5"], /3x3 only/],
  [["a", "--sprt", "5,0"], /the lower first/],
  [["a", "--move-seconds", "0"], /from 0.01/],
])("%j is refused before anything starts", async (args, why) => {
  expect(await match(...args).exited).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(why) });
});

test("the files of lost games are named", async () => {
  const save = scratch();
  const options = ["--games", "2", "--openings", "none", "--seed", "5", "--save", save];
  const { stderr } = await match(firstValid(), firstValid(), ...options).exited;
  const named = filesIn(save, ".json").filter((file) => stderr.includes(file));
  expect(named).toEqual([path.join(save, "game-5-1b.B-vs-A.json")]);
});
