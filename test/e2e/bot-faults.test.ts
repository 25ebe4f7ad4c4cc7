import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { gamesIn, jsonBot, PLAY_FIRST_FREE } from "../support/bots.js";
import { ManualClock } from "../support/clock.js";
import { tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { needsPosix } from "../support/platform.js";
import { serve } from "../support/server.js";

const play = (options, code, env) => tictactoe(["bot", "--json", ...options, "--", ...jsonBot(code)], env);

test.each([
  ["throw new Error('oops')", /oops[\s\S]*ended without answering \(status 1\)/, { kind: "crashed" }],
  ["console.log('hm...')", /"hm\.\.\." is not a move.*stderr/, { kind: "bad_answer", answer: "hm..." }],
  ["console.log('é'.repeat(5000))", /is not a move/, { kind: "bad_answer", answer: "é".repeat(80) }],
  ["console.log(free)", /is not JSON/, { kind: "bad_answer", answer: "{ row: 0, col: 0 }" }],
  ["console.log('[0, 2]')", /is a list/, { kind: "bad_answer", answer: "[0, 2]" }],
  ['console.log(\'{"row":"1"}\')', /lacks a whole number/, { kind: "bad_answer", answer: '{"row":"1"}' }],
  [
    'console.log(\'{"row":3,"col":3}\')',
    /off the board.*from 0/,
    { kind: "illegal_move", answer: '{"row":3,"col":3}' },
  ],
  ["console.log(5)", /already taken by X.*counts from 1/, { kind: "illegal_move", answer: "5" }],
  ["console.log('9\\nb2')", /two lines in one turn: "9" and "b2"/, { kind: "bad_answer", answer: "9\nb2" }],
  ["setInterval(() => console.log('\\n'.repeat(60000)))", /only blank lines/, { kind: "bad_answer" }],
  ["setInterval(() => process.stdout.write('x'.repeat(60000)))", /without end/, { kind: "bad_answer" }],
])("a bot that does %s resigns, is told why, and exits 1", async (code, why, fault) => {
  const { status, stdout, stderr } = await play(["--move-seconds", "60"], code).exited;
  expect(stderr).toMatch(why);
  expect([status, JSON.parse(stdout).reason, JSON.parse(stdout).fault]).toEqual([1, "resigned", fault]);
});

test("a byte-order mark, CRLF and blank lines are no fault", async () => {
  const code = 'process.stdout.write("\\r\\n\\ufeff" + JSON.stringify(free) + "\\r\\n")';
  expect((await play([], code).exited).status).toBe(0);
});

test("a fault loses one game, shows in its replay, and the program is started afresh", async () => {
  const env = { TICTACTOE_HOME: scratch() };
  const counter = JSON.stringify(path.join(scratch(), "games"));
  // Once it has gone wrong, only a new process plays properly again. No three of its faults are in a row.
  const code = `if (turn.moves.length === 0) fs.appendFileSync(${counter}, ".");
    state.isBroken ||= [1, 2, 4].includes(fs.statSync(${counter}).size);
    state.isBroken ? console.log("oops") : ${PLAY_FIRST_FREE}`;
  const { status, stdout, stderr } = await play(["--games", "5", "--name", "Ada"], code, env).exited;
  const games = gamesIn(stdout);
  expect(games.map(({ fault }) => fault?.answer)).toEqual(["oops", "oops", undefined, "oops", undefined]);
  expect(games[0]).toMatchObject({ symbol: "X", players: { X: { name: "Ada" }, O: { name: "Computer" } } });
  expect([status, stderr]).toEqual([1, expect.stringContaining("The bot had 3 faults.")]);
  const replay = await tictactoe(["replay", games[0].id], env).finish();
  expect(replay.stdout).toContain('Ada answered "oops", which is not a move.');
});

test("three faults in a row end a match", async () => {
  const { status, stdout, stderr } = await play(["--games", "9"], "process.exit()").exited;
  expect([status, gamesIn(stdout).length]).toEqual([1, 3]);
  expect(stderr).toContain("3 faults in a row");
});

test("a bot that hangs is too slow before the room's clock runs out", async () => {
  // The test's clock stands still, so the server never judges the turn, however slow this computer is.
  const { url } = await serve({ clock: new ManualClock() });
  const options = ["--server", url, "--turn-seconds", "1", "--start-seconds", "0", "--move-seconds", "600"];
  const { stdout, stderr } = await play(options, "").exited;
  expect(JSON.parse(stdout).fault).toEqual({ kind: "too_slow" });
  expect(stderr).toMatch(/no answer in 0(\.\d)? s.*flush.*--turn-seconds/);
});

test("a program has time to start, also in a room that another bot opened", async () => {
  const { url } = await serve();
  const common = ["--server", url, "--start-seconds", "60"];
  // Each side gives one answer, so only the time to start is at stake.
  const opener = play([...common, "--friend", "--as", "o", "--turn-seconds", "1"], "console.log('oops')");
  const [, code] = await opener.prints(/Room (\w{6})/);
  const slow = await play([...common, "--join", code], `setTimeout(() => ${PLAY_FIRST_FREE}, 2000)`).exited;
  expect([slow.status, JSON.parse(slow.stdout).state]).toEqual([0, "X_WON"]);
});

test("a program has time to start in a quick match that a person was waiting for", async () => {
  const server = await serve();
  const ada = await server.player("Ada");
  await ada.create({ opponent: "anyone", turnSeconds: 600 });
  play(["--server", server.url, "--anyone", "--turn-seconds", "600"], PLAY_FIRST_FREE);
  expect(await ada.untilRoom(({ game }) => game)).toMatchObject({ startSeconds: 10 });
});

test("a pause as long as the clock is refused, and a joined room is left waiting", async () => {
  const server = await serve();
  const ada = await server.player("Ada");
  const { code } = await ada.create({ opponent: "friend", turnSeconds: 1 });
  const pause = (...options) => play(["--server", server.url, "--pause-ms", "1200", ...options], "").exited;
  const stderr = expect.stringContaining("--pause-ms 1200 leaves no time to move on a clock of 1 s");
  expect(await pause("--turn-seconds", "1")).toMatchObject({ status: 2, stderr });
  expect(await pause("--join", code)).toMatchObject({ status: 1, stderr });
  expect((await ada.room({ type: "watch", room: code })).game).toBeNull();
});

test("a program that does not exist is named, and opens no room", async () => {
  const { status, stdout, stderr } = await tictactoe(["bot", "--", "my_bot.py"]).exited;
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toContain('Cannot run "my_bot.py" (there is no such program)');
});

test.each([
  ["#!/bin/sh\r\n", "no Windows line ending"],
  ["#!/usr/bin/env node\r\n", "no Windows line ending"],
  ["#!/no/such/python\n", "must name a program that exists"],
])("a script that starts %j is told to check that line", async (text, cause) => {
  needsPosix("scripts that start with #!");
  const file = path.join(scratch(), "bot");
  fs.writeFileSync(file, text, { mode: 0o755 });
  expect(await tictactoe(["bot", "--", file]).exited).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
});

test("a fault names the protocol only if the program has never moved", async () => {
  const advice = /in the json protocol. If it expects another, give --protocol codingame/;
  expect((await play([], "process.exit()").exited).stderr).toMatch(advice);
  const { stderr } = await play([], `turn.moves.length > 0 ? process.exit() : ${PLAY_FIRST_FREE}`).exited;
  expect(stderr).toContain("ended without answering");
  expect(stderr).not.toMatch(advice);
});
