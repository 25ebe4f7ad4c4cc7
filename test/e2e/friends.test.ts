import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { serveProcess, tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { freePort } from "../support/network.js";
import { serve } from "../support/server.js";

test("two scripts on one computer play a game and a rematch, one through its own room's other seat", async () => {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: await freePort() };
  const ada = tictactoe(["play", "--friend", "--name", "Ada"], env);
  const [, code] = await ada.prints(/tictactoe join (\w{6})/);
  const both = await Promise.all([
    ada.finish("1\n2\n3\nyes\nresign\nno\n"),
    tictactoe(["join", code], env).finish("Ada\nGrace\n4\n5\nyes\n5\n"),
  ]);
  expect(both[1].stdout).toContain("That name has the first seat");
  for (const { status, stdout } of both) {
    expect(status).toBe(0);
    expect(stdout).toMatch(/Result: X wins[\s\S]*Grace \(X\) vs Ada \(O\)[\s\S]*Ada resigned.\nScore: Grace 1, Ada 1/);
  }
});

test("line mode tells of the clock, of comings and goings, and of a loss on time", async () => {
  const server = await serve();
  const grace = await server.player("Grace");
  const { code } = await grace.create({ opponent: "friend", symbol: "O", turnSeconds: 5 });
  const ada = tictactoe(["join", code, "--name", "Ada", "--server", server.url]);
  await ada.prints(/Ada \(X\), your move \([45] s left\):/);
  await grace.close();
  await (await server.guest()).watch(code);
  await ada.prints(/Result: O wins. Ada ran out of time/);
  expect(ada.stdout).toContain("Grace is not connected.");
  expect(ada.stdout).toContain("Spectators: 1");
});

test("a quick match goes on waiting through a restart, and is then paired", async () => {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: await freePort() };
  const server = await serveProcess([], env);
  const ask = (name) => tictactoe(["play", "--anyone", "--name", name, "--server", server.url]);
  const ada = ask("Ada");
  await ada.prints(/Looking for an opponent/);
  await server.stop();
  await serveProcess([], env);
  await ada.prints(/Reconnected[\s\S]*Looking for an opponent/);
  await ask("Grace").prints(/ vs /);
  expect((await ada.prints(/.* vs .*/))[0]).toContain("Grace");
});

test("a bare join takes the seat that is empty, and not that of the name used last", async () => {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_SERVER: (await serve()).url };
  const ada = tictactoe(["play", "--friend", "--name", "Ada"], env);
  const [, code] = await ada.prints(/tictactoe join (\w{6})/);
  const grace = tictactoe(["join", code, "--name", "Grace"], env);
  await Promise.all([ada.prints(/your move/), grace.prints(/ vs /)]);
  await ada.finish();
  await grace.prints(/Ada is not connected/);
  const back = tictactoe(["join", code], env);
  await back.prints(/ vs /);
  expect(back.stdout).toContain("You are Ada, whose seat was empty");
});

test("a bare resume takes the seat that is empty, and with both empty a script is told whose it has", async () => {
  const server = await serve();
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_SERVER: server.url };
  await tictactoe(["play", "--name", "Grace"], env).finish();
  const ada = tictactoe(["play", "--friend", "--name", "Ada"], env);
  const [, code] = await ada.prints(/tictactoe join (\w{6})/);
  const grace = tictactoe(["join", code, "--name", "Grace"], env);
  await Promise.all([ada.prints(/your move/), grace.prints(/ vs /)]);
  await ada.finish();
  await grace.prints(/Ada is not connected/);
  const back = tictactoe(["resume"], env);
  await back.prints(/You are Ada, whose seat was empty[\s\S]*Ada \(X\), your move/);

  await Promise.all([back.stop(), grace.stop()]);
  const script = tictactoe(["resume"], env);
  await script.prints(/ vs /);
  expect(script.stdout).toMatch(/You are Grace, the name used last.*\nYou have 1 more unfinished game: \w{6}\./);
});

test.each([
  ["join K7QX2M", /no room "K7QX2M" on this computer \(localhost:\d+\)\. Check the code\. If .* --server\.\n$/],
  ["watch K7Q", /no room "K7Q" on this computer .* six characters.* --server/],
  ["replay abcdefghijklmnopqrstuvw", /no finished game "\w+" on this computer .* --server/],
])("%s names the server that it asked", async (command, message) => {
  expect(await tictactoe(command.split(" ")).finish()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});

test.each([false, true])("a game waits for a server that has another store (own store exists: %s)", async (hasOwn) => {
  const env = { TICTACTOE_HOME: scratch(), TICTACTOE_PORT: await freePort() };
  if (hasOwn) await tictactoe(["rooms"], env).exited;
  const club = ["--store", path.join(scratch(), "club.db")];
  const server = await serveProcess(club, env);
  const ada = tictactoe(["play", "--friend", "--name", "Ada"], env);
  const [, code] = await ada.prints(/tictactoe join (\w{6})/);
  await server.stop();
  await ada.prints(/Reconnecting/);
  await serveProcess(club, env);
  await ada.prints(/Reconnected/);
  tictactoe(["join", code, "--name", "Grace"], env);
  await ada.prints(/ vs /);
  expect(ada.stdout + ada.stderr).not.toContain("hosted by this terminal");
  expect(fs.existsSync(path.join(env.TICTACTOE_HOME, "rooms.db"))).toBe(hasOwn);
});
