import { expect, test } from "vitest";
import { freePort } from "../../scripts/rig/free-port.mjs";
import { tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { serve } from "../support/server.js";
import { hasTmux, terminal } from "../support/tmux.js";

test("line mode gives hints, takes moves back, and replays a game from its last prompt", async () => {
  const { stdout } = await tictactoe(["play", "--level", "classic"]).finish("undo\n2\nundo\n5\n2\nhint\n8\nr\nno\n");
  expect(stdout).toMatch(/no move to take back[\s\S]*gone back[\s\S]*Hint: row 3, column 2\. It wins/);
  expect(stdout).toMatch(/7 \| \* \| 9\n\nBlunder: this threw the game away\. Better: row 3, column 2\./);
  expect(stdout).toContain(
    "X threatened row 3, column 2, and this does not block it.\nWhat could follow (not the real game): X wins at row 3, column 2.",
  );
  expect(stdout).toMatch(/Computer threw the game away at move 4\.\nPlay again\?/);
  expect(stdout).toContain("The * on the board is the better move.\nProved: a win for X, with best play.");
  expect(stdout.match(/assisted, so it does not count/g)).toHaveLength(1);
  expect(stdout.match(/^Result:/gm)).toHaveLength(1);
});

test("history and replay show past games, as text and as JSON, and a game can be played on", async () => {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: await freePort() };
  const run = (input, ...args) => tictactoe(args, env).finish(input);
  expect(await run("", "replay")).toMatchObject({ status: 1, stderr: expect.stringContaining("no finished game") });
  await run("2\n4\n6\n8\n", "play", "--level", "classic");
  const record = JSON.parse((await run("", "history", "--json")).stdout);
  expect((await run("", "history")).stdout).toMatch(
    new RegExp(`${record.id} .* lost +3x3 +Computer \\(classic\\)\n\nWon 0, lost 1, drawn 0`),
  );
  expect(JSON.parse((await run("", "replay", record.id, "--json")).stdout)).toMatchObject({
    type: "review",
    game: record,
  });
  const [, from] = (await run("", "replay")).stdout.match(/--from (\d)/);
  expect((await run("hint\n", "replay", "--from", from)).stdout).toMatch(/Hint: .* It (holds the draw|wins)/);
  expect((await run("", "replay", "nonsense")).stderr).toContain('no finished game "nonsense"');
});

test("replay counts back from the latest game, the record ignores --limit, and practice changes nothing", async () => {
  const { url } = await serve();
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_SERVER: url };
  const run = (input, ...args) => tictactoe(args, env).finish(input);
  expect((await run("", "practice")).stdout).toContain("Nothing to practise yet.");
  await run("5\n9\n4\n8\nyes\nresign\n", "play", "--level", "classic");
  const before = (await run("", "history", "--json")).stdout;
  const ids = before
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).id);
  expect(JSON.parse((await run("", "replay", "2", "--json")).stdout).game.id).toBe(ids[1]);
  for (const number of ["3", "0", "-1"]) {
    expect(await run("", "replay", number)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("go from 1 (the latest) to 2"),
    });
  }
  expect((await run("", "history", "--limit", "1")).stdout).toMatch(/3x3 +classic +0 +2 +0\n/);
  const { stdout, status } = await run("5\nnonsense\n8\n2\n", "practise");
  expect(stdout).toMatch(
    /already taken[\s\S]*is not a move[\s\S]*Try again\.\nO threatened row 1, column 2[\s\S]*Yes, row 1/,
  );
  expect([status, (await run("", "history", "--json")).stdout]).toEqual([0, before]);
});

test("line mode labels a bigger board, and plays on it", async () => {
  const moves = "5\na1\nb1\na2\nb2\na3\nb3\n4 1\n";
  const { stdout } = await tictactoe(["play", "--local", "--board", "6x5"]).finish(moves);
  expect(stdout).toMatch(/6x5, 4 in a row[\s\S]*"5" is only one number/);
  expect(stdout).toContain("      a b c d e\n   1  X O . . .\n   2  X O . . .\n   3  X O . . .\n   4 (X). . . .\n");
  expect(stdout).toContain("Result: X wins");
});

test.each([
  ["--board", "21"],
  ["--board", "4x"],
  ["--in-a-row", "4"],
  ["--board", "4", "--level", "classic"],
])("play %s %s is wrong usage", async (...args) => {
  expect(await tictactoe(["play", ...args.filter((arg) => typeof arg === "string")]).exited).toMatchObject({
    status: 2,
    stdout: "",
  });
});

test.skipIf(!hasTmux)("somebody typing steps through a replay, and plays on from the mistake", async () => {
  const window = await terminal();
  window.run("tictactoe play --plain --level classic");
  await window.shows(/your move/);
  for (const line of ["5", "2", "8", "r", "m"]) window.run(line);
  await window.shows(/Blunder/);
  window.run("p");
  await window.shows(/Room \w{6}[\s\S]*your move/);
});
