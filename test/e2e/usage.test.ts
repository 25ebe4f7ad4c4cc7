import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { start, tictactoe } from "../support/command.js";
import { ROOT, scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { needsPosix } from "../support/platform.js";

test("--version is the package's", async () => {
  const { version } = JSON.parse(fs.readFileSync(path.join(ROOT, "package.json"), "utf8"));
  expect((await tictactoe(["--version"]).exited).stdout).toBe(`${version}\n`);
});

test("every command's help shows examples", { timeout: 120_000 }, async () => {
  const { stdout } = await tictactoe(["--help"]).exited;
  const commands = [...stdout.matchAll(/^ {2}(\w+) \[options\]/gm)].map((match) => match[1]);
  expect(commands).toEqual(expect.arrayContaining(["play", "join", "resume", "watch", "rooms", "serve"]));
  for (const name of commands) {
    expect((await tictactoe([name, "--help"]).exited).stdout).toContain(`Examples:\n  tictactoe ${name}`);
  }
});

test.each([
  [["plya"], "Did you mean play"],
  [["play", "--level", "godlike"], "easy, classic, medium, hard"],
  [["play", "--local", "--level", "easy"], "--local"],
  [["play", "--other-name", "Grace"], "--local"],
  [["play", "--name", "\x1b[2J"], "control"],
  [["play", "--server", "ws://ada:hunter2@example.org"], "ws://***@example.org"],
  [["play", "--board", "ultimate", "--in-a-row", "3"], "--in-a-row does not go with --board ultimate"],
  [["play", "--board", "Ultimate", "--level", "classic"], "3x3 only"],
  [["play", "--board", "ultimat"], "Or give ultimate"],
  [["wacth"], "Did you mean watch"],
  [["hard"], "tictactoe play --level hard"],
  [["--name", "Ada", "rooms"], "Put the command first"],
  [["--plain", "play", "--board", "3"], "Put the command first"],
  [["freind"], "tictactoe play --friend"],
  [["play", "hrad"], "tictactoe play --level hard"],
  [["play", "15", "hrad", "--name", "Ada L"], "tictactoe play --board 15 --level hard --name 'Ada L'"],
  [["play", "--levle", "hard"], "Did you mean --level"],
  [["play", "--level", "hrad"], "Did you mean hard"],
  [["play", "K7QX2M"], "tictactoe join K7QX2M"],
  [["kmqxbz"], "tictactoe join KMQXBZ"],
  [["play", "15", "5"], "a second --board"],
  [["join"], "code"],
  [["serve", "--port", "http"], "0 to 65535"],
])("%j is wrong usage, told in one line", async (args, cause) => {
  const { status, stderr } = await tictactoe(args).exited;
  expect(status).toBe(2);
  expect(stderr).toMatch(/^tictactoe: \P{Cc}+\n$/u);
  expect(stderr).toContain(cause);
});

test("a game can be described in plain words", async () => {
  const { stdout } = await tictactoe(["play", "hard", "4", "--name", "Ada"]).finish();
  expect(stdout).toContain("Ada (X) vs Computer (O, hard): 4x4");
});

const NPM_VERSION = Number.parseInt(execSync("npm --version", { encoding: "utf8" }), 10);

/** Runs `npm start`, with a cache and settings of its own. */
function npmStart(line, settings = {}) {
  needsPosix("starting npm without a shell");
  const home = scratch();
  const env = { PATH: process.env.PATH, HOME: home, TICTACTOE_HOME: home, TICTACTOE_PORT: "0", ...settings };
  return start("npm", ["--no-update-notifier", "start", ...line.split(" ")], { cwd: ROOT, env }).finish();
}

// From version 12, npm refuses an option that it does not know.
test.runIf(NPM_VERSION < 12).each(["play --level hard", "play --as o", "--friend", "history --json"])(
  "npm start %s says that npm kept an option, and what to type",
  async (line) => {
    const { status, stderr } = await npmStart(line);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("so put -- first") });
  },
);

test("npm start --silent prints nothing but JSON", async () => {
  expect(await npmStart("--silent -- history --json")).toMatchObject({ status: 0, stdout: "" });
});

test("a user's own npm proxy is not taken for a lost --proxy", async () => {
  const settings = { npm_config_proxy: "http://127.0.0.1:1" };
  expect((await npmStart("rooms", settings)).status).toBe(0);
});

test("a user's own npm settings are not taken for lost options", async () => {
  const { status, stdout } = await npmStart("play", { npm_config_json: "true", npm_config_yes: "true" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining("vs Computer") });
});

test("a named server that is not there is a failure, and is not hosted instead", async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const { status, stderr } = await tictactoe(["play", "--server", address]).exited;
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`^tictactoe: Nothing is listening at ws://${address}.*\n$`));
});

test("an unknown room is a failure that quotes the code", async () => {
  const { status, stderr } = await tictactoe(["watch", "nope"]).exited;
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('no room "NOPE"') });
});
