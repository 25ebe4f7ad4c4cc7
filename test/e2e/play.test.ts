import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { serve } from "../support/server.js";

const CLASSIC = ["play", "--level", "classic", "--name", "Ada"];
const results = (stdout) => stdout.match(/^Result: .*/gm);

test("with no server running it hosts one, and plays two games with a running score", async () => {
  const { status, stdout, stderr } = await tictactoe(CLASSIC).finish("5\n2\n8\nyes\n2\n4\n6\n8\nno\n");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toContain("(hosted by this terminal)");
  expect(stdout).toContain("Ada (X), your move: 5\nAda (X) plays row 2, column 2:\n\n   1 | 2 | 3\n");
  expect(stdout).toContain("Computer (O) plays row 1, column 1:\n\n   O | 2 | 3\n");
  expect(results(stdout)).toEqual([expect.stringContaining("X wins"), expect.stringContaining("O wins")]);
  expect(stdout).toMatch(
    /Computer says: ".+"\nScore: Ada 1, Computer 1, drawn 0\nType r for a replay.*\nPlay again\? \(yes\/no\) no\n/,
  );
  expect(stdout).not.toContain("\x1b");
});

test("a first game loads nothing that measures the width of text, which is slow", async () => {
  const preload = path.join(scratch(), "no-segmenter.cjs");
  fs.writeFileSync(preload, "delete Intl.Segmenter;");
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` };
  expect(await tictactoe(CLASSIC, env).finish("5\n")).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  ["CRLF, blank lines and no final newline", "\r\n5\r\n\r\n  \r\nb1\r\n3 2"],
  ["CR alone", "5\r2\r8\r"],
  ["UTF-16", Buffer.from("\ufeff5\r\n2\r\n8\r\n", "utf16le")],
  ["binary junk and an endless line first", Buffer.from(`\x80\x1b[2J\x00\n${"9".repeat(2e5)}\n5\n2\n8\n`, "latin1")],
])("a game piped with %s is played out", async (_, input) => {
  const { status, stdout } = await tictactoe(CLASSIC).finish(input);
  expect(status).toBe(0);
  expect(results(stdout)).toEqual([expect.stringContaining("X wins")]);
  expect(stdout).not.toContain("\x1b");
});

test("a bad move is quoted with its cause, and the turn is kept", async () => {
  const bad = ["0", "10", "-1", "1.5", "5x", "4 4", "5"];
  const { stdout } = await tictactoe(CLASSIC).finish(["5", ...bad, "help", "2", "8", "maybe"].join("\n"));
  for (const text of bad) expect(stdout).toContain(`your move: ${text}\n"${text}"`);
  expect(stdout).toContain("already taken by X");
  expect(stdout).toContain("give up this game");
  expect(stdout).toContain('"maybe" is not an answer');
  expect(results(stdout)).toEqual([expect.stringContaining("X wins")]);
});

test.each([
  ["", "Come back with"],
  ["resign\n", "Thanks for playing"],
])("the end of input after %j is a clean exit", async (input, farewell) => {
  expect(await tictactoe([]).finish(input)).toEqual({
    status: 0,
    stdout: expect.stringContaining(farewell),
    stderr: "",
  });
});

test("two named people share a keyboard", async () => {
  const game = tictactoe(["play", "--local", "--name", "Ada", "--other-name", "Grace"]);
  const { stdout } = await game.finish([1, 2, 3, 5, 4, 6, 8, 7, 9, "y", "quit"].join("\n"));
  expect(stdout).toContain("Grace (O), your move: 2");
  expect(results(stdout)).toEqual([expect.stringContaining("draw")]);
  expect(stdout).toContain("Grace (X), your move: quit");
});

test("quit keeps the seat, and resume returns to it under the remembered name", async () => {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: await freePort() };
  expect((await tictactoe(CLASSIC, env).finish("5\nquit\n2\n")).stdout).toContain("tictactoe resume --name Ada");
  expect(results((await tictactoe(["resume"], env).finish("2\n8\n")).stdout)[0]).toContain("X wins");
  expect(await tictactoe(["resume"], env).finish()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no unfinished game/),
  });
});

test("Ctrl-C keeps the seat too, and join returns to it", async () => {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_SERVER: `localhost:${(await serve()).port}` };
  const game = tictactoe(CLASSIC, env);
  const [, code] = await game.prints(/Room (\w{6})[\s\S]*your move/);
  expect(await game.stop("SIGINT")).toMatchObject({ status: 0, stdout: expect.stringContaining("seat is kept") });
  expect((await tictactoe(["join", code.toLowerCase()], env).finish("5\n2\n8")).stdout).toContain("X wins");
});

test("--brief plays a game without drawing a board", async () => {
  const { stdout } = await tictactoe([...CLASSIC, "--brief"]).finish("5\n2\n8\n");
  expect(stdout).toContain("Winning line: column 2.\nResult: X wins");
  expect(stdout).not.toContain(" | ");
});
