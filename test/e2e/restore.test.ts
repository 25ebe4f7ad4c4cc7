import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { serveProcess, tictactoe } from "../support/command.js";
import { scratch } from "../support/folders.js";
import { Peer } from "../support/peer.js";

/** A running server with a room at version 3, and a backup from when it was at version 2. */
async function setUp() {
  const env = { TICTACTOE_HOME: scratch() };
  const [store, backup] = [path.join(env.TICTACTOE_HOME, "rooms.db"), path.join(scratch(), "monday.db")];
  const server = await serveProcess([], env);
  const ada = await Peer.named(server.url, "Ada");
  const { code } = await ada.play((await ada.create({ opponent: "local" })).code, 5);
  await tictactoe(["backup", backup], env).exited;
  await ada.play(code, 1);
  const version = async () => {
    const again = await serveProcess([], env);
    const room = await (await Peer.connect(again.url)).watch(code);
    await again.stop();
    return room.version;
  };
  const bytes = () => [store, `${store}-wal`].map((file) => fs.readFileSync(file, "base64"));
  return { env, store, backup, server, version, bytes };
}

test("after a kill, restore puts a backup in place, and the store that it keeps can be restored in turn", async () => {
  const { env, backup, server, version } = await setUp();
  await server.stop("SIGKILL");
  const { status, stdout } = await tictactoe(["restore", "-"], env).finish(fs.readFileSync(backup));
  expect([status, await version()]).toEqual([0, 2]);
  const [, kept] = stdout.match(/is now (.+)/);
  expect([(await tictactoe(["restore", kept], env).exited).status, await version()]).toEqual([0, 3]);
});

test("restore refuses a store that is in use, and a file that is no sound backup, and changes nothing", async () => {
  const { env, backup, server, bytes } = await setUp();
  const refusal = (text) => ({ status: 1, stderr: expect.stringContaining(text) });
  expect(await tictactoe(["restore", backup], env).exited).toMatchObject(refusal("in use"));
  await server.stop("SIGKILL");
  const [before, names, sound] = [bytes(), fs.readdirSync(env.TICTACTOE_HOME), fs.readFileSync(backup)];
  for (const content of ["", "not a database ".repeat(100), sound.subarray(0, 9000)]) {
    expect(await tictactoe(["restore", "-"], env).finish(content)).toMatchObject(refusal("Nothing was changed"));
  }
  expect(await tictactoe(["restore", `${backup}.2`], env).exited).toMatchObject(refusal("There is no file"));
  const db = new DatabaseSync(backup);
  db.exec("PRAGMA user_version = 99");
  db.close();
  expect(await tictactoe(["restore", backup], env).exited).toMatchObject(refusal("newer version"));
  expect([bytes(), fs.readdirSync(env.TICTACTOE_HOME)]).toEqual([before, names]);
});

test("a backup that is put beside a killed server's log is refused, and both stay as they were", async () => {
  const { env, store, backup, server, bytes } = await setUp();
  await server.stop("SIGKILL");
  fs.copyFileSync(backup, store);
  const before = bytes();
  const { status, stdout, stderr } = await tictactoe(["serve"], env).exited;
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining("belongs to another database")]);
  expect(bytes()).toEqual(before);
});

test("restore leaves out a log that is beside a backup, and is not its own", async () => {
  const { env, store, backup, server, version } = await setUp();
  await server.stop("SIGKILL");
  fs.copyFileSync(backup, store);
  expect(await tictactoe(["restore", store], env).exited).toMatchObject({ status: 0, stderr: "" });
  expect(await version()).toBe(2);
});
