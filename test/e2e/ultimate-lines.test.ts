// Ultimate through the real command, outside the full screen.
import { formatMove } from "@tictactoe/shared/rules";
import { expect, test } from "vitest";
import { tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { serve } from "../support/server.js";
import { findPosition, newUltimate } from "../support/ultimate.js";

/** Runs commands as one player, on one server. */
function commandsOn({ url }, name = "Ada") {
  const env = { TICTACTOE_HOME: scratch() };
  return (...args) => tictactoe([...args, "--server", url, "--name", name], env);
}

test("a whole game at one keyboard tells the rule once, and is listed, replayed and played on", async () => {
  const run = commandsOn(await serve());
  const { moves } = findPosition((game) => game.state === "X_WON" && game.moves.length < 50);
  const played = await run("play", "--board", "ULTIMATE", "--local").finish(
    `${moves.map(formatMove).join("\n")}\nyes\n`,
  );
  expect(played.stdout).toMatch(/\nResult: X wins.*\nThree boards in a line: [\s\S]*: Ultimate\n/);
  expect(played.stdout.split(newUltimate().engine.variant.explanation.join("\n"))).toHaveLength(2);
  expect((await run("history").exited).stdout).toMatch(/Board {5}Against\n.* Ultimate {2}Ada and Player 2\n/);
  expect(JSON.parse((await run("history", "--json").exited).stdout).rules.variant).toBe("ultimate");

  const replayed = (await run("replay").exited).stdout;
  expect(replayed).toMatch(/Looks fine\.\nEstimate: /);
  expect(replayed.match(/^That .*/gm)).toEqual(played.stdout.match(/^That .*/gm));
  expect((await run("replay", "--from", "4").finish()).stdout).toMatch(/: Ultimate\n[\s\S]*\nO plays in the \w+/);
});

test("against the computer there are hints and undo, and the game can be resumed", async () => {
  const run = commandsOn(await serve());
  const { stdout } = await run("play", "--board", "ultimate", "--level", "easy").finish("5\ne5\nhint\nundo\n1 3\n");
  expect(stdout).toMatch(/"5" is only one number[\s\S]*That sends O to play in the centre board \(d4 to f6\)/);
  expect(stdout).toMatch(
    /Hint: \w\d\. It looks best, but is not proved[\s\S]*gone back[\s\S]*X plays in any open board/,
  );
  expect((await run("resume").finish()).stdout).toMatch(/: Ultimate\n[\s\S]*\nX plays in the /);
});

test("friends play by cell numbers, are told of a wrong board, and are listed and watched", async () => {
  const server = await serve();
  const [ada, grace] = [commandsOn(server), commandsOn(server, "Grace")];
  const host = ada("play", "--board", "ultimate", "--friend", "--turn-seconds", "60");
  const [, code] = await host.prints(/tictactoe join (\w{6})/);
  const [text, json] = [grace("watch", code), grace("watch", code, "--json")];
  await Promise.all([text.prints(/Watching/), json.prints(/Watching/)]);
  const [, guest] = await Promise.all([host.finish("e5\n9\n"), grace("join", code).finish("a1\n3\nresign\n")]);
  expect(guest.stdout).toMatch(/s left\): a1\n"a1": .* is in the wrong board: play in the centre board/);
  await text.prints(/plays f4[\s\S]*plays i3[\s\S]*sends O to play in the bottom right board[\s\S]*Grace resigned/);
  await json.prints(/"target":\[2,2\]/);
  expect((await grace("rooms").exited).stdout).toMatch(new RegExp(`${code} .*: Ultimate\n`));
});

test("the command that a quick match prints for a rival pairs them", async () => {
  const ada = commandsOn(await serve())("play", "--board", "ultimate", "--anyone");
  const [, server, flags] = await ada.prints(/play --anyone --name 'Player 2' --server (\S+) (.*)\n/);
  expect(flags).toBe("--board ultimate");
  await tictactoe(["play", "--anyone", "--server", server, ...flags.split(" ")]).prints(/ vs .*: Ultimate/);
});

test("bots play each other from validMoves, and one that ignores them is told why it resigns", async () => {
  const server = await serve();
  const bot = (name, answer, ...args) => {
    const code = `require("readline").createInterface(process.stdin).on("line", (line) => {
      const [row, col] = JSON.parse(line).validMoves[0]; console.log(${answer}) })`;
    return tictactoe(["bot", "--server", server.url, "--name", name, ...args, "--", process.execPath, "-e", code]);
  };
  const first = bot("A", "JSON.stringify({ row, col })", "--board", "ultimate", "--friend", "--games", "3");
  const [, code] = await first.prints(/Room (\w{6})/);
  const second = await bot("B", "row + 1, col + 1", "--join", code, "--games", "2", "--json").exited;
  expect([second.status, second.stdout.match(/"boards"/g).length]).toEqual([0, 2]);
  const wrong = await bot("B", "'i9'", "--board", "ultimate", "--level", "easy").exited;
  expect(wrong).toMatchObject({ status: 1, stderr: expect.stringMatching(/"i9".*legal moves are in "validMoves"/) });
});
