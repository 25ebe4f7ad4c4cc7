import { expect, test } from "vitest";
import { serveProcess, tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { needsPosix } from "../support/platform.js";

test("the commands take a link, whose server comes before TICTACTOE_SERVER", { timeout: 120_000 }, async () => {
  needsPosix("cat");
  const server = await serveProcess(["--public-url", "https://games.test/play"]);
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_SERVER: "127.0.0.1:1" };
  const page = `http://127.0.0.1:${server.port}/`;
  const ada = tictactoe(["play", "--friend", "--as", "x", "--name", "Ada", "--server", server.url]);
  const [, code] = await ada.prints(/In a browser: https:\/\/games\.test\/play\/#(\w{6})\n/);
  expect(ada.stdout).toContain(`join ${code} --server wss://games.test/play/`);

  const watcher = tictactoe(["watch", `127.0.0.1:${server.port}/#${code}`], env);
  const bot = tictactoe(["bot", "--join", `${page}#${code}`, "--json", "--", "cat"], env);
  await Promise.all([watcher.prints(code), bot.prints(/In a browser/), ada.prints(/your move/)]);
  ada.type("resign\nyes");
  const [json] = await bot.prints(/^\{.*\}\n/m);
  const { id } = JSON.parse(json);

  const replay = await tictactoe([`${page}#game/${id}`], env).finish();
  expect(replay.stdout).toContain(`Link to this replay: https://games.test/play/#game/${id}`);
});

test.each([
  [["join", "http://127.0.0.1:1/#K7QX2M", "--server", "127.0.0.1:2"], /to 127.0.0.1:1, but --server names 127.0.0.1:2/],
  [["join", "http://127.0.0.1:1/"], /names no room/],
  [["watch", "http://127.0.0.1:1/#K7Q"], /Copy all of it/],
  [["join", "http://127.0.0.1:1/#game/abc"], /Open it with replay/],
  [["replay", "http://127.0.0.1:1/#K7QX2M"], /Open it with join or watch/],
])("%j is refused", async (args, reason) => {
  expect(await tictactoe(args).finish()).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
});
