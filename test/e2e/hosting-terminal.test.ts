import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { serveProcess, tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { hasTmux, terminal } from "../support/tmux.js";

const DAY_MS = 86_400_000;

/** Variables that set a process's clock some days ahead. */
function daysLater(days) {
  const file = path.join(scratch(), "later.cjs");
  fs.writeFileSync(file, `const { now } = Date; Date.now = () => now() + ${days * DAY_MS};`);
  return { NODE_OPTIONS: `--require ${JSON.stringify(file)}` };
}

function servedLifetimes(home) {
  const db = new DatabaseSync(path.join(home, "rooms.db"));
  const { json } = db.prepare("SELECT json FROM server_values WHERE name = 'lifetimes'").get();
  db.close();
  return JSON.parse(json);
}

test("a terminal that hosts keeps the lifetimes that its store was served with, unless a variable says otherwise", async () => {
  const home = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: String(await freePort()) };
  const lifetimes = { TICTACTOE_IDLE_SECONDS: "2592000", TICTACTOE_ABANDONED_SECONDS: "9000000" };
  const server = await serveProcess([], { ...home, ...lifetimes, TICTACTOE_KEEP_GAMES_DAYS: "1" });
  const game = await tictactoe(["play", "--level", "classic"], home).finish("5\n2\n8\n");
  const [, code] = /Room ([A-Z\d]{6})/.exec(game.stdout);
  await server.stop();

  const later = { ...home, ...daysLater(5) };
  const watcher = tictactoe(["watch", code], later);
  await watcher.prints(/Watching room/);
  await watcher.stop();
  expect((await tictactoe(["rooms"], later).exited).stdout).toContain(code);
  expect((await tictactoe(["history", "--json"], later).exited).stdout).toContain("moves");
  expect(servedLifetimes(home.TICTACTOE_HOME)).toEqual({ idleSeconds: 2_592_000, abandonedSeconds: 9_000_000 });

  await tictactoe(["rooms"], { ...later, TICTACTOE_IDLE_SECONDS: "60" }).exited;
  expect(servedLifetimes(home.TICTACTOE_HOME)).toEqual({ idleSeconds: 60, abandonedSeconds: 9_000_000 });
});

test("it reads the variables of serve, but listens on loopback", async () => {
  const [folder, port] = [scratch(), await freePort()];
  const env = { TICTACTOE_STORE: path.join(folder, "club.db"), TICTACTOE_METRICS: "1", TICTACTOE_HOST: "127.0.0.2" };
  await tictactoe(["watch", "--port", String(port)], env).prints(/hosted by this terminal/);
  expect(fs.readdirSync(folder)).toContain("club.db");
  expect((await fetch(`http://127.0.0.1:${port}/metrics`)).status).toBe(200);
});

test.each([
  ["TICTACTOE_SYNC", "sometimes"],
  ["TICTACTOE_IDLE_SECONDS", "a month"],
])("it refuses %s=%s as serve does", async (name, value) => {
  const refusal = await tictactoe(["rooms"], { [name]: value }).exited;
  expect(refusal).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(name) });
  expect(await tictactoe(["serve"], { [name]: value }).exited).toEqual(refusal);
});

test("a second user of the computer is told that the first one's server keeps their games", async () => {
  const port = { TICTACTOE_PORT: String(await freePort()) };
  const first = { ...port, TICTACTOE_HOME: scratch() };
  await tictactoe(["watch"], first).prints(/hosted by this terminal/);
  expect((await tictactoe(["history"], port).exited).stdout).toMatch(/another user's.*keeps your games.*--port/s);
  expect((await tictactoe(["history"], first).exited).stdout).not.toContain("another user");
});

test("every command reads PORT, after TICTACTOE_PORT", async () => {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: "", PORT: String(await freePort()) };
  const { port } = await serveProcess([], env);
  expect(await tictactoe(["admin", "players"], env).exited).toMatchObject({ status: 0, stderr: "" });
  expect((await tictactoe(["rooms"], env).exited).stdout).toContain(`localhost:${port}\n`);
  expect((await tictactoe(["admin", "rooms"], { ...env, TICTACTOE_PORT: port, PORT: "x" }).exited).status).toBe(0);
  expect((await tictactoe(["rooms"], { ...env, PORT: "x" }).exited).stderr).toMatch(/^tictactoe: PORT must be/);
});

test("a program gets none of the game's variables, and its error does not show the home folder", async () => {
  const folder = scratch();
  const [program, roster] = [path.join(folder, "tell.cjs"), path.join(folder, "roster.txt")];
  // It plays the one move that a roster asks for first, and ends as soon as it is shown a mark on the board.
  fs.writeFileSync(
    program,
    `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { validMoves } = JSON.parse(line);
      console.error(JSON.stringify(process.env));
      if (validMoves.length === 9) return console.log(JSON.stringify({ row: 0, col: 0 }));
      console.error("Error:", __filename);
      process.exit(1);
    });`,
  );
  fs.writeFileSync(roster, "Ada: node tell.cjs\nBob: node tell.cjs\n");
  const env = {
    HOME: fs.realpathSync(folder),
    TICTACTOE_HOME: scratch(),
    TICTACTOE_ADMIN_TOKEN: "hunter2",
    TICTACTOE_PROXY: "http://ada:hunter2@127.0.0.1:1",
    tictactoe_stor: "redis://:hunter2@127.0.0.1:1",
    COURSE: "CS101",
  };
  let stderr = "";
  for (const words of [
    ["bot", "--", process.execPath, program],
    ["tournament", "run", roster],
  ]) {
    ({ stderr } = await tictactoe(words, env).exited);
    expect(stderr).toContain('"COURSE":"CS101"');
    expect(stderr).not.toContain("hunter2");
  }
  const games = await tictactoe(["tournament", "results", /\bT[A-Z\d]{6}\b/.exec(stderr)[0], "--games"], env).exited;
  expect(games.stdout).toContain(`Error: ~${path.sep}tell.cjs`);
});

test.skipIf(!hasTmux).each(["home", "play"])("the screen of `%s` says whose server it is", async (name) => {
  const window = await terminal({ TICTACTOE_PORT: (await serveProcess()).port });
  window.run(`tictactoe ${name}`);
  await window.shows(/another user's/);
});
