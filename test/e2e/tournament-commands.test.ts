import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { serveProcess, tictactoe } from "../support/command.js";
import { act, standingOf, untilTournament } from "../support/entrants.js";
import { ROOT, scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { needsPosix } from "../support/platform.js";
import { hasProgram } from "../support/programs.js";
import { serve } from "../support/server.js";
import { hasTmux, terminal } from "../support/tmux.js";

// Each test starts many processes, one after another.
vi.setConfig({ testTimeout: 180_000 });

/**
 * Takes the first free cell, so X wins. With `hold` it stalls in its second game, until the file `go` exists.
 * With `crash` it only passes its trial.
 */
const BOT = `const fs = require("fs"), games = new Set();
require("readline").createInterface(process.stdin).on("line", (line) => {
  const { board, game } = JSON.parse(line), at = board.join("").indexOf(".");
  if (process.argv[2] === "crash" && game !== "trial") null.row;
  if (at < 2) games.add(games.size);
  if (process.argv[2] === "hold" && games.size > 1 && !fs.existsSync("go")) return console.error("holding \\x1b[2J");
  console.log(JSON.stringify({ row: Math.floor(at / 3), col: at % 3 }));
});`;
const NODE = `"${process.execPath}"`;
const hasCompilers = ["python3", "javac", "g++"].every((program) => hasProgram(program, "--version"));

function rosterOf(...lines) {
  const folder = scratch();
  fs.writeFileSync(path.join(folder, "bot.cjs"), BOT);
  fs.writeFileSync(path.join(folder, "roster.txt"), lines.join("\r\n"));
  return path.join(folder, "roster.txt");
}

test("a roster's run carries on after Ctrl-C and kill -9, and ends in a gradebook", async () => {
  const roster = rosterOf(`Zoë: ${NODE} bot.cjs hold`, `=Ada: ${NODE} bot.cjs`, `Broken: ${NODE} bot.cjs crash`);
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_SERVER: (await serveProcess()).url };
  const first = tictactoe(["tournament", "run", roster, "--name", "Zoë", "--turn-seconds", "600", "--csv"], env);
  await first.prints(/\[Zoë\] holding \ufffd\[2J/);
  const stopped = await first.stop("SIGINT");
  expect(stopped).toMatchObject({ status: 0, stdout: "" });
  const [, command, code] =
    /Stopped before the end. Put your > FILE .* Carry on with: tictactoe (.* --join (\w+) .*)/.exec(stopped.stderr);

  const second = tictactoe(command.split(" "), env);
  await second.prints(/programs play their games/);
  await second.stop("SIGKILL");
  fs.writeFileSync(path.join(path.dirname(roster), "go"), "");
  const { status, stdout } = await tictactoe(command.split(" "), env).exited;
  expect(status).toBe(0);
  expect(stdout.split("\n").sort()).toEqual([
    "",
    expect.stringMatching(/^1,'=Ada,3,3,0,1,0,0,3,,'?[\w-]{22}$/),
    expect.stringMatching(/^1,Zoë,3,3,0,1,0,0,3,,'?[\w-]{22}$/),
    expect.stringMatching(/^3,Broken,0,0,0,4,4,0,0,,'?[\w-]{22}$/),
    "\ufeffrank,name,points,wins,draws,losses,faults,unplayed,tiebreak,status,id",
  ]);

  const games = (await tictactoe(["tournament", "results", code, "--games"], env).exited).stdout;
  expect(games.match(/Broken: crashed/g)).toHaveLength(4);
  const [, replay] = /Go through one with: tictactoe (.*)/.exec(games);
  expect(await tictactoe(replay.split(" "), env).exited).toMatchObject({ status: 0 });
});

test("a run that is its own server carries on with the game that it was in", async () => {
  const roster = rosterOf(`Ada: ${NODE} bot.cjs hold`, `Bob: ${NODE} bot.cjs`);
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: String(await freePort()) };
  const first = tictactoe(["tournament", "run", roster, "--turn-seconds", "600", "--start-seconds", "1"], env);
  const [[, code]] = await Promise.all([first.prints(/--join (\w{7})/), first.prints(/\[Ada\] holding/)]);
  await first.stop("SIGKILL");
  fs.writeFileSync(path.join(path.dirname(roster), "go"), "");
  const carryOn = () => tictactoe(["tournament", "run", roster, "--join", code], env).exited;

  const { status, stdout } = await carryOn();
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /Finished after 2 games[\s\S]*Ada +1 +1 +0 +1 +0 +1\n.*Bob +1 +1 +0 +1 +0 +1\n[\s\S]*Who beat whom/,
  );
  // Once it is finished, the same command only prints the results.
  expect(await carryOn()).toMatchObject({ status: 0, stdout: expect.stringContaining("Finished after 2 games") });
});

test("nobody who enters a roster's tournament and leaves can keep it from ending", async () => {
  const roster = rosterOf(`Ada: ${NODE} bot.cjs hold`, `Bob: ${NODE} bot.cjs`);
  const server = await serve();
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_SERVER: server.url, TICTACTOE_NAME: "Teacher" };
  const first = tictactoe(["tournament", "run", roster, "--public", "--turn-seconds", "600"], env);
  const [[, command]] = await Promise.all([first.prints(/Carry on with: tictactoe (.*)/), first.prints(/holding/)]);
  const [during, between] = [await server.player("Eve"), await server.player("Mallory")];
  const [{ tournament: code }] = (await during.ask({ type: "list" })).rooms;
  await act(during, "enter", code);
  await untilTournament(during, (tournament) => standingOf(tournament, during)?.withdrawn);
  await first.stop("SIGINT");

  await act(between, "enter", code);
  await between.ask({ type: "tournament.leave", tournament: code });
  fs.writeFileSync(path.join(path.dirname(roster), "go"), "");
  const { status, stdout } = await tictactoe(command.split(" "), env).exited;
  expect([status, stdout]).toEqual([0, expect.stringContaining("Finished after")]);
});

test("a tournament is private unless it is --public", async () => {
  const run = (...flags) => tictactoe(["tournament", "new", "--json", ...flags]).exited;
  const runs = await Promise.all([run(), run("--private"), run("--public")]);
  expect(runs.map(({ stdout }) => JSON.parse(stdout).private)).toEqual([true, true, false]);
  expect(await run("--public", "--private")).toMatchObject({ status: 2 });
});

test("a program's stderr is marked with its name, and a flood is cut short", async () => {
  const roster = rosterOf(`Loud: seq 2000 >&2; ${NODE} bot.cjs`, `Quiet: ${NODE} bot.cjs`);
  const run = tictactoe(["tournament", "run", roster, "--games", "1", "--turn-seconds", "600", "--json"]);
  const { status, stdout, stderr } = await run.exited;
  expect([status, JSON.parse(stdout).played]).toEqual([0, 1]);
  expect(stderr).toMatch(/^\[Loud\] 1000\n\[Loud\] \(The rest of its stderr is left out/m);
});

test.runIf(hasCompilers)("the four starters play one tournament, with no fault", async () => {
  const folder = scratch();
  fs.cpSync(path.join(ROOT, "docs/starters"), folder, { recursive: true });
  // On Ultimate most free cells are illegal, so a starter that misread its turn would have a fault.
  const options = ["--board", "ultimate", "--games", "1", "--turn-seconds", "600", "--json"];
  const { status, stdout } = await tictactoe(["tournament", "run", path.join(folder, "roster.txt"), ...options]).exited;
  const { played, standings } = JSON.parse(stdout);
  const faults = Object.fromEntries(standings.map(({ name, faults }) => [name, faults]));
  expect([status, played, faults]).toEqual([0, 6, { Python: 0, JavaScript: 0, Java: 0, "C++": 0 }]);
});

test("a bad roster line is named before anything starts", async () => {
  const home = scratch();
  const run = tictactoe(["tournament", "run", rosterOf("A: a", "B (gomocup): b")], { TICTACTOE_HOME: home });
  expect(await run.exited).toMatchObject({ status: 2, stderr: expect.stringMatching(/line 2: The gomocup protocol/) });
  expect(fs.readdirSync(home)).toEqual([]);
});

test("people enter and play in line mode, while an organiser types and a script watches", async () => {
  const env = { TICTACTOE_SERVER: (await serveProcess()).url };
  const organiser = tictactoe(["tournament", "new", "--title", "Friday", "--turn-seconds", "600"], env);
  const [, code] = await organiser.prints(/Tournament (T\w{6}): Friday/);
  const watcher = tictactoe(["watch", code, "--json"], env);
  const [ada, bob, late] = ["Ada", "Bob", "Zoë M"].map((name) => tictactoe(["join", code, "--name", name], env));
  await Promise.all([watcher.prints(/"open"/), ...[ada, bob, late].map((each) => each.prints(/You are in/))]);
  await organiser.prints(/Entered: .*Zoë M/);
  organiser.type("withdraw zoe m");
  expect(await late.exited).toMatchObject({ status: 0, stdout: expect.stringContaining("You have been withdrawn.") });

  organiser.type("start");
  const [, symbol] = await ada.prints(/You play Bob, as (\w)/);
  const [x, o] = symbol === "X" ? [ada, bob] : [bob, ada];
  const [winner, loser] = await Promise.all([x.finish("1\n2\n3\n\n1\n2\n3\n"), o.finish("4\n5\n\n4\n5\n9\n")]);
  expect(winner.stdout).toMatch(
    /Result: X wins[\s\S]* +1 +1 +0 +0 +0 +0 +you\n[\s\S]*Press Enter[\s\S]*Result: O wins/,
  );
  expect(winner).toMatchObject({ status: 0, stdout: expect.stringContaining("You finished in place 1 of 2.") });
  expect(loser).toMatchObject({ status: 0, stdout: expect.stringContaining("You finished in place 2 of 2.") });
  expect((await organiser.exited).stdout).toMatch(/You need not stay connected[\s\S]*Finished after 2 games/);
  const last = JSON.parse((await watcher.exited).stdout.trim().split("\n").at(-1));
  expect(last).toMatchObject({ type: "tournament", tournament: { state: "finished", played: 2 } });
});

test("each request is a command, which works with no server left running", async () => {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: String(await freePort()), TICTACTOE_NAME: "Teacher" };
  const run = (...words) => tictactoe(["tournament", ...words], env).exited;
  const { code, ...settings } = JSON.parse((await run("new", "--minutes", "5", "--board", "5", "--json")).stdout);
  expect(settings).toMatchObject({ format: "arena", seconds: 300, rules: { rows: 5 }, state: "open" });
  expect(await run("start", code, "--name", "Pupil")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Only the organiser .* you are Pupil\..* --name/),
  });
  expect((await run("start", code.toLowerCase())).stdout).toContain(`${code} has started.`);
  expect((await run("withdraw", code, "Ada")).stderr).toContain('has no entrant "Ada"');
  await run("finish", code);
  expect(JSON.parse((await run("results", code, "--json")).stdout)).toMatchObject({ code, state: "finished" });
});

test("a renamed program is refused, and one that is left out is waited for aloud until it is withdrawn", async () => {
  const roster = rosterOf(`Zoe: ${NODE} bot.cjs hold`, `Ada: ${NODE} bot.cjs`, `Bob: ${NODE} bot.cjs`);
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_SERVER: (await serveProcess()).url, TICTACTOE_NAME: "Teacher" };
  const run = (...words) => tictactoe(["tournament", ...words], env);
  const { code } = JSON.parse((await run("new", "--turn-seconds", "600", "--json").exited).stdout);
  const first = run("run", roster, "--join", code);
  await first.prints(/\[Zoe\] holding/);
  await first.stop("SIGINT");

  fs.writeFileSync(roster, fs.readFileSync(roster, "utf8").replace("Zoe", "Zoë"));
  const { status, stderr } = await run("run", roster, "--join", code).exited;
  expect([status, stderr]).toEqual([1, expect.stringContaining("lost Zoe and gained Zoë")]);
  expect(JSON.parse((await run("results", code, "--json").exited).stdout).total).toBe(6);

  const [, withdraw] = /as in: tictactoe tournament (.*)/.exec(stderr);
  const last = run("run", rosterOf(`Ada: ${NODE} bot.cjs`, `Bob: ${NODE} bot.cjs`), "--join", code);
  await last.prints(/Not in the roster: Zoe\..* tournament withdraw/);
  expect(await run(...withdraw.split(" ")).exited).toMatchObject({ status: 0 });
  expect(await last.exited).toMatchObject({ status: 0, stdout: expect.stringContaining("Finished after 4 games") });
});

test("line mode says whom a tournament waits for", async () => {
  const env = { TICTACTOE_SERVER: (await serveProcess()).url };
  const organiser = tictactoe(["tournament", "new"], env);
  const [, code] = await organiser.prints(/Tournament (T\w{6})/);
  const [ada, bob] = ["Ada", "Bob"].map((name) => tictactoe(["join", code, "--name", name], env));
  await Promise.all([ada, bob].map((each) => each.prints(/You are in/)));
  ada.type("start");
  await ada.prints(/Only the organiser .* you are Ada/);
  await bob.stop("SIGKILL");
  const ready = async () =>
    (await tictactoe(["tournament", "results", code, "--json"], env).exited).stdout.match(/"ready"/g);
  await expect.poll(ready).toHaveLength(1);
  organiser.type("start");
  await organiser.prints(/Waiting for Bob\./);
});

test("a roster's games, and their replays, show the error that a program crashed with", async () => {
  const roster = rosterOf(`Chloé: ${NODE} bot.cjs crash`, `Ada: ${NODE} bot.cjs`);
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_SERVER: (await serveProcess()).url };
  const run = (words) => tictactoe(words.replace(/^.*tictactoe /, "").split(" "), env).finish();
  const { stderr } = await tictactoe(["tournament", "run", roster, "--start-seconds", "600"], env).exited;
  expect(stderr).toMatch(/\[Chloé\] Fault: .* put \(codingame\) or \(gomocup\) after its name/);
  const [, code] = /Tournament (T\w{6})/.exec(stderr);
  const games = (await run(`tournament results ${code} --games`)).stdout;
  expect(games.match(/Chloé: crashed "TypeError: Cannot read properties of null/g)).toHaveLength(2);
  const replay = await run(/Go through one with: (.*)/.exec(games)[1]);
  expect(replay.stdout).toContain('Chloé crashed with "TypeError: Cannot read properties of null');
});

test.skipIf(!hasTmux)("a gradebook that goes to the screen comes with the command that saves it", async () => {
  const window = await terminal();
  window.run(`tictactoe tournament run ${rosterOf("A: exit", "B: exit")} --games 1 --csv`);
  await window.shows(/rank,name[\s\S]*No file was written. Save the results with/);
});

test("programs that give no move rank last as did not run, and the rest are rated and saved", async () => {
  needsPosix("sleep");
  const lines = ["Sleeper: sleep 1000", `Typo: ${NODE} -e "(("`, `Missing: ${NODE} gone.js`];
  const roster = rosterOf(...lines, `Ada Lovelace: ${NODE} bot.cjs`, "Yardstick (computer): hard");
  const [save, output] = ["games", "grades.csv"].map((name) => path.join(path.dirname(roster), name));
  const options = ["--games", "4", "--turn-seconds", "1", "--start-seconds", "6", "--ratings", "--csv"];
  const ran = await tictactoe(["tournament", "run", roster, ...options, "--save", save, "--output", output]).exited;
  expect([ran.status, ran.stdout]).toEqual([0, ""]);
  expect(fs.readFileSync(output, "utf8").split("\n")).toEqual([
    "\ufeffrank,name,points,wins,draws,losses,faults,unplayed,tiebreak,status,id,elo,low,high",
    expect.stringMatching(/^1,Yardstick,[\d.]+,\d,\d,0,0,0,[\d.]+,,'?[\w-]{22},\d+,-?\d+,\d+$/),
    expect.stringMatching(/^[12],Ada Lovelace,[\d.]+,0,\d,\d,0,0,[\d.]+,,'?[\w-]{22},-?\d+,-\d+,-?\d+$/),
    ...["Sleeper", "Typo", "Missing"].map((name) => `3,${name},0,0,0,0,0,0,0,did not run,,,,`),
    "",
  ]);
  const end = ran.stderr.slice(ran.stderr.indexOf("All 4 games were distinct."));
  for (const cause of [
    /Sleeper did not run.*no answer/,
    /Typo did not run.*SyntaxError/,
    /Missing .*Cannot find module/,
  ])
    expect(end).toMatch(cause);
  const own = fs.readdirSync(save).filter((name) => name.includes("Ada_Lovelace"));
  expect(own.map((name) => path.extname(name)).sort()).toEqual([...Array(4).fill(".json"), ...Array(4).fill(".log")]);
  const record = own.find((name) => name.endsWith(".json"));
  expect((await tictactoe(["replay", path.join(save, record)]).finish()).stdout).toMatch(/Ada Lovelace/);
  expect(fs.readFileSync(path.join(save, "did-not-run.Typo.log"), "utf8")).toContain("SyntaxError");
});

test("a row with no command did not run, and a finished run says how to grade it", async () => {
  const roster = rosterOf().replace(/txt$/, "csv");
  fs.writeFileSync(roster, "Ada,node bot.cjs\nBo,node bot.cjs\nCy,,no submission");
  const env = { TICTACTOE_HOME: scratch() };
  const run = (...options) => tictactoe(["tournament", "run", roster, "--csv", ...options], env).exited;
  const first = await run("--games", "1");
  expect(first.stdout).toContain("3,Cy,0,0,0,0,0,0,0,did not run");
  expect(first.stderr).toMatch(/Cy did not run\. It has no command\.\n.*again without --join/);
  expect((await run("--join", /--join (\w+)/.exec(first.stderr)[1])).stderr).toContain("again without --join");
});

test("a roster's program is suspended before its first move", async () => {
  needsPosix("signals");
  const roster = rosterOf(`A: ${NODE} wait.cjs`, `B: ${NODE} wait.cjs`);
  // It passes its trial. In a game, it says which processes are suspended, and never answers.
  const source = `process.stdin.on("data", (line) => JSON.parse(line).game === "trial" ? console.log("a1") :
    setInterval(() => require("child_process").exec("ps -A -o stat=,args=", (_, list) =>
      /^T.*wait\\.cjs/m.test(list) && console.error("The other is suspended.")), 200))`;
  fs.writeFileSync(path.join(path.dirname(roster), "wait.cjs"), source);
  const options = ["--games", "1", "--turn-seconds", "1", "--start-seconds", "3"];
  expect((await tictactoe(["tournament", "run", roster, ...options]).exited).stderr).toContain("other is suspended");
});

test("a Swiss on a clock is listed, has an entrant replaced, and makes a season with another", async () => {
  const server = await serve();
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_SERVER: server.url };
  const run = (...words) => tictactoe(["tournament", ...words], env).exited;
  const roster = rosterOf(...["A", "B", "C"].map((name) => `${name}: ${NODE} bot.cjs`));
  const first = JSON.parse((await run("run", roster, "--rounds", "2", "--clock", "1+1", "--json")).stdout);
  expect(first).toMatchObject({ format: "swiss", round: 2, played: 4, clock: { seconds: 60, increment: 1 } });

  const { code } = JSON.parse((await run("new", "--format", "swiss", "--title", "Week 2", "--json")).stdout);
  const [old, fresh] = [await server.player("Zoë"), await server.player("Zoë 2")];
  for (const peer of [old, fresh]) await act(peer, "enter", code);
  expect((await run("replace", code, "zoe", "zoe 2")).stdout).toContain("Zoë 2 now plays as Zoë");
  expect((await run("list")).stdout).toMatch(new RegExp(`${code}.*Week 2.*organiser.*\\n${first.code}`));
  const season = JSON.parse((await run("results", first.code, code, "--json")).stdout);
  expect(season.standings).toHaveLength(4);
  expect(season.standings[3]).toMatchObject({ id: fresh.welcome.player.id, name: "Zoë", events: [null, 0] });
  expect((await run("finish", code)).stdout).toContain("cancelled");
});
