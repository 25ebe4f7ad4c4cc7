import { expect, test } from "vitest";
import { freePort } from "../../scripts/rig/free-port.mjs";
import { tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { hasTmux, terminal } from "../support/tmux.js";

test("line mode gives hints, takes moves back, and replays a game from its last prompt", async () => {
  const { stdout } = await tictactoe(["play", "--level", "classic"]).finish("undo\n2\nundo\n5\n2\nhint\n8\nr\nno\n");
  expect(stdout).toMatch(/no move to take back[\s\S]*gone back[\s\S]*Hint: row 3, column 2\. It wins/);
  expect(stdout).toMatch(/7 \| \* \| 9\n\nBlunder: this threw the game away\. Better: row 3, column 2\./);
  expect(stdout).toMatch(/Computer threw the game away at move 4\.\nPlay again\?/);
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

test("line mode labels a bigger board, and plays on it", async () => {
  const moves = "5\na1\nb1\na2\nb2\na3\nb3\n4 1\n";
  const { stdout } = await tictactoe(["play", "--local", "--board", "6x5"]).finish(moves);
  expect(stdout).toMatch(/6x5, 4 in a row[\s\S]*"5" is only one number/);
  expect(stdout).toContain("      a b c d e\n   1  X O . . .\n   2  X O . . .\n   3  X O . . .\n   4 (X). . . .\n");
  expect(stdout).toContain("Result: X wins");
});

test.each([
  ["--board", "20"],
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
