import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { jsonBot, PLAY_FIRST_FREE } from "../support/bots.js";
import { serveProcess, start, tictactoe } from "../support/command.js";
import { example } from "../support/docs.js";
import { ROOT, scratch } from "../support/folders.js";
import { needsPosix } from "../support/platform.js";
import { hasProgram } from "../support/programs.js";
import { serve } from "../support/server.js";

/** The end of a command line, for a bot that runs some code for each turn. */
const bot = (code) => ["--", ...jsonBot(code)];
const FIRST_FREE = bot(PLAY_FIRST_FREE);

test.skipIf(!hasProgram("python3", "--version"))("the docs' Python bot plays its 20 games", async () => {
  const file = path.join(scratch(), "my_bot.py");
  fs.writeFileSync(file, example("bots.md", "python"));
  const { status, stdout } = await tictactoe(["bot", "--level", "easy", "--games", "20", "--", "python3", file]).exited;
  expect(status).toBe(0);
  expect(stdout).toMatch(/Game 20 of 20: \w+ as X against Computer\n[\s\S]*\nTotal +20 /);
});

test.skipIf(!hasProgram("python3", "--version"))("the docs' Python bot plays Ultimate", async () => {
  const args = ["bot", "--board", "ultimate", "--level", "easy", "--", "python3", "-c", example("bots.md", "python")];
  expect(await tictactoe(args).exited).toMatchObject({ status: 0, stdout: expect.stringMatching(/\nTotal +1 /) });
});

test("the docs' TypeScript bot compiles strictly, and plays", async () => {
  needsPosix("symbolic links");
  const folder = scratch();
  fs.mkdirSync(path.join(folder, "node_modules"));
  fs.symlinkSync(ROOT, path.join(folder, "node_modules/tictactoe-rooms"));
  fs.writeFileSync(path.join(folder, "bot.mts"), example("library.md", "ts"));
  const types = ["--types", "node", "--typeRoots", path.join(ROOT, "node_modules/@types"), "--skipLibCheck"];
  execFileSync(path.join(ROOT, "node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", ...types, "bot.mts"], {
    cwd: folder,
  });
  const { url } = await serveProcess();
  for (const args of [[url], [url, "ultimate"]]) {
    const { stdout } = await start(process.execPath, [path.join(folder, "bot.mjs"), ...args]).exited;
    expect(stdout).toMatch(/^(X_WON|O_WON|DRAW)\n$/);
  }
});

test("two bots of one name play a match, swapping symbols, while somebody watches", async () => {
  const server = await serve();
  const [env, common] = [{ TICTACTOE_HOME: scratch() }, ["--server", server.url, "--games", "3"]];
  const first = tictactoe(["bot", "--friend", ...common, ...FIRST_FREE], env);
  const [, code] = await first.prints(/Room (\w{6})/);
  const spectator = await server.guest();
  await spectator.watch(code);
  const second = await tictactoe(["bot", "--join", code, "--json", ...common, ...bot("console.log(at + 1)")], env)
    .exited;
  expect(
    second.stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).state),
  ).toEqual(["X_WON", "X_WON", "X_WON"]);
  expect((await first.exited).stdout).toMatch(/As X +2 +2 +0 +0\nAs O +1 +0 +1 +0\nTotal +3 +2 +1 +0\n$/);
  await spectator.untilRoom(({ players }) => players.X.wins === 2);
});

test("bots meet by quick match on a bigger board, game after game", async () => {
  const args = ["bot", "--anyone", "--board", "4x5", "--games", "3", "--server", (await serve()).url, ...FIRST_FREE];
  for (const { status, stdout } of await Promise.all([tictactoe(args).exited, tictactoe(args).exited])) {
    expect([status, stdout.match(/^Game \d/gm).length]).toEqual([0, 3]);
  }
});

test("a bot whose opponent leaves between games ends the match", async () => {
  const server = await serve();
  const ada = await server.player("Ada");
  const { code } = await ada.create({ opponent: "friend" });
  const running = tictactoe(["bot", "--join", code, "--games", "5", "--server", server.url, ...FIRST_FREE]);
  await running.prints(/Room /);
  await ada.untilRoom((room) => room.game);
  await ada.room({ type: "resign", room: code });
  await ada.close();
  expect((await running.exited).stdout).toMatch(
    /Game 1 of 5: won as O against Ada, by resignation\nThe opponent has left/,
  );
});

test("a bot says when its opponent comes, and when they go in mid-game", async () => {
  const server = await serve();
  const running = tictactoe(["bot", "--friend", "--server", server.url, ...FIRST_FREE]);
  const ada = await server.player("Ada");
  await ada.room({ type: "join", room: (await running.prints(/Room (\w{6})/))[1] });
  await ada.close();
  expect(await running.prints(/Ada has joined\.\nAda is not connected/)).toHaveLength(1);
});

test("what a bot has started ends with it", async () => {
  needsPosix("sh and process groups");
  // The grandchild shares stderr, which closes only when that has ended too.
  const { status } = await tictactoe([
    "bot",
    "--move-seconds",
    "1",
    "--start-seconds",
    "0",
    "--",
    "sh",
    "-c",
    "sleep 100; true",
  ]).exited;
  expect(status).toBe(1);
});

test("a bot's games are its own, and it leaves the default name alone", async () => {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_SERVER: (await serve()).url };
  const { stdout } = await tictactoe(["bot", "--level", "classic", "--games", "2", ...FIRST_FREE], env).exited;
  await tictactoe(["bot", "--name", "Alpha", ...FIRST_FREE], env).exited;
  expect(stdout).toContain("1 of the 2 games was distinct.");
  expect((await tictactoe(["history"], env).exited).stdout).toMatch(/^\w+ \w+ has no finished game/m);
  const [, replay] = /last game with: tictactoe (.*)/.exec(stdout);
  expect((await tictactoe(replay.split(" "), env).finish()).stdout).toContain("'s bot");
});
