import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { openDatabase } from "../../server/store/sqlite/open-database.js";
import { start } from "../support/command.js";
import { bytesOf, copy, playedStore, STORE_KINDS, stop, unusedStore } from "../support/copy.js";
import { example } from "../support/docs.js";
import { scratch } from "../support/folders.js";
import { formatOne } from "../support/format-1.js";
import { rawStore } from "../support/raw-store.js";
import { ownRedis } from "../support/redis.js";
import { serveNode } from "../support/server.js";

const UNFINISHED = "holds an unfinished copy. Once no copy is running, delete";

/** Deletes a target as the docs say. */
async function deleteStore(store) {
  if (!store.startsWith("redis:")) return fs.rmSync(store);
  expect(await deleteKeys(...store.split("?prefix="))).toBe(0);
}

async function deleteKeys(url, prefix) {
  const env = { PATH: process.env.PATH, URL: url, PREFIX: prefix };
  return (await start("sh", ["-c", example("redis.md", "sh", 5)], { env }).exited).status;
}

/** The options of a copy that runs a task once everything has been written, before the check. */
function beforeTheCheck(task) {
  return {
    progress: (step, kind, _done, isFinished) => step === "Copying" && kind === "totals" && isFinished && task(),
  };
}

describe.each(STORE_KINDS)("on %s", (kind) => {
  test("a source that does not exist is refused, and neither store is made", async () => {
    const [from, to] = [unusedStore(kind), unusedStore("sqlite")];
    await expect(copy(from, to)).rejects.toThrow(/^There is no database at|has no store with the prefix/);
    expect(kind === "redis" ? await bytesOf(from) : fs.readdirSync(path.dirname(from))).toEqual([]);
    expect(fs.existsSync(to)).toBe(false);
  });

  test("a target that is not empty is refused untouched, though it is of format 1 or is the source", async () => {
    const { store } = await playedStore(kind);
    for (const to of [(await formatOne(kind)).place, store]) {
      const before = await bytesOf(to);
      await expect(copy(store, to)).rejects.toThrow("is not empty");
      expect(await bytesOf(to)).toEqual(before);
    }
  });

  test("a store that a server is using is refused as either end, and is an empty target once that has stopped", async () => {
    const [{ store }, used] = [await playedStore("sqlite"), unusedStore(kind)];
    const server = await serveNode({ store: used });
    await expect(copy(used, unusedStore("sqlite"))).rejects.toThrow("is in use by a server");
    await expect(copy(store, used)).rejects.toThrow("is in use by a server");
    await stop(server, used);
    expect((await copy(store, used)).copied.game).toBe(2);
  });

  test("a store from a newer version is refused", async () => {
    const { store } = await playedStore(kind);
    const raw = await rawStore(store);
    await (kind === "redis" ? raw.send("SET", "format", 99) : raw.db.exec("PRAGMA user_version = 99"));
    await expect(copy(store, unusedStore("sqlite"))).rejects.toThrow("is from a newer version");
  });

  test("everything refuses an interrupted copy's target, until it is deleted as the message says", async () => {
    const [{ store }, to] = [await playedStore("sqlite"), unusedStore(kind)];
    const stopper = new AbortController();
    const options = { signal: stopper.signal, ...beforeTheCheck(() => stopper.abort(new Error("Stopped."))) };
    await expect(copy(store, to, options)).rejects.toThrow(new RegExp(`^Stopped\\. \\S+ ${UNFINISHED}`));
    await expect(serveNode({ store: to })).rejects.toThrow(UNFINISHED);
    await expect(copy(to, unusedStore("sqlite"))).rejects.toThrow(UNFINISHED);
    await expect(copy(store, to)).rejects.toThrow(UNFINISHED);
    await deleteStore(to);
    expect((await copy(store, to)).copied.game).toBe(2);
  });

  test("of two copies into one target, one is refused", async () => {
    const [first, second, to] = [await playedStore("sqlite"), await playedStore("sqlite"), unusedStore(kind)];
    const results = await Promise.allSettled([copy(first.store, to), copy(second.store, to)]);
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    expect((await copy(to, unusedStore("sqlite"))).copied.game).toBe(2);
  });
});

test("the check finds a game that the target has not kept", async () => {
  const [{ store, rooms }, to] = [await playedStore("sqlite"), unusedStore("sqlite")];
  fs.writeFileSync(to, "");
  const raw = await rawStore(to);
  const [lost, other] = rooms.map(({ game }) => game.id);
  const spoil = () => raw.write("game", lost, raw.read("game", other).replace(other, lost));
  await expect(copy(store, to, beforeTheCheck(spoil))).rejects.toThrow(`The check failed at game ${lost}`);
  await expect(serveNode({ store: to })).rejects.toThrow(UNFINISHED);
});

test("no server can open a SQLite source during its copy", async () => {
  const { store } = await playedStore("sqlite");
  const tryToOpen = () => expect(() => openDatabase(store, "normal")).toThrow("is in use by another server");
  await copy(store, unusedStore("sqlite"), beforeTheCheck(tryToOpen));
});

test("the documented way to delete an unfinished copy deletes no other store", async () => {
  const redis = await ownRedis();
  await redis.command("MSET", "a:format", "copying", "a:b:format", "2");
  for (const prefix of ["", "a:", "a:b:"]) expect(await deleteKeys(redis.url, prefix)).toBe(1);
  expect(await redis.command("DBSIZE")).toBe(2);
});

test("a Redis that is full is named", async () => {
  const [{ store }, redis] = [await playedStore("sqlite"), await ownRedis()];
  await redis.command("CONFIG", "SET", "maxmemory", "1");
  await expect(copy(store, redis.url)).rejects.toThrow(/^Cannot use redis:.*OOM/);
});

test("the documented user may copy, and no password is printed", async () => {
  const [{ store }, redis] = [await playedStore("sqlite"), await ownRedis()];
  const url = `redis://tictactoe:PASSWORD@127.0.0.1:${redis.port}`;
  const run = async (from, to) => {
    const said = await copy(from, to).then(JSON.stringify, ({ message }) => message);
    expect(said).not.toContain(":PASSWORD@1");
    return said;
  };
  expect(await run(store, url)).toContain("WRONGPASS");
  await redis.command(...example("redis.md", "redis").trim().split(/\s+/));
  expect(await run(store, url)).toContain(`"to":"${redis.url}/0"`);
  expect(await run(url, unusedStore("sqlite"))).toContain(`"from":"${redis.url}/0"`);
  expect(await run(url.replace("redis://", ""), store)).toMatch(/^FROM looks like a server's address/);
  expect(await run(store, `${url}/rooms`)).toMatch(/^TO is not a Redis URL/);
});

test("what is not a store is refused in one line, and left as it was", async () => {
  const [{ store }, folder] = [await playedStore("sqlite"), scratch()];
  const notes = path.join(folder, "notes.txt");
  fs.writeFileSync(notes, "Not a database.");
  for (const [place, message] of [
    [":memory:", "cannot be :memory:"],
    [folder, "is a folder"],
    [notes, "not a database"],
  ]) {
    await expect(copy(place, unusedStore("sqlite"))).rejects.toThrow(message);
    await expect(copy(store, place)).rejects.toThrow(message);
  }
  expect([fs.readdirSync(folder), fs.readFileSync(notes, "utf8")]).toEqual([["notes.txt"], "Not a database."]);
});

test("its advice names only what copy takes", async () => {
  const { store } = await playedStore("sqlite");
  await expect(copy(store, "valkey://localhost")).rejects.toThrow("TO takes a SQLite file, or a redis://");
  await expect(copy(store, path.join(store, "new.db"))).rejects.toThrow(/choose another place with TO\.$/);
});
