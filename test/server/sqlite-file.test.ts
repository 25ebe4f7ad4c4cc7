import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { startServer } from "@tictactoe/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { backUp } from "../../server/store/sqlite/backups.js";
import { openDatabase } from "../../server/store/sqlite/open-database.js";
import { scratch } from "../support/folders.js";
import { serve } from "../support/server.js";

const newFile = () => path.join(scratch(), "data", "rooms.db");

function alter(file, sql) {
  const db = new DatabaseSync(file);
  db.exec(sql);
  db.close();
}

test("every kind of room comes back as it was, in the same order, and no token is stored", async () => {
  const store = newFile();
  const before = await serve({ store });
  const ada = await before.player("Ada");
  const [running, resigned, won] = [await ada.create(), await ada.create(), await ada.create({ opponent: "local" })];
  const rooms = [
    await ada.play(running.code, 5),
    await ada.room({ type: "resign", room: resigned.code }),
    await ada.play(won.code, 1, 4, 2, 5, 3),
  ];
  await before.close();
  expect(fs.readFileSync(store, "latin1")).not.toContain(ada.welcome.token);

  const guest = await (await serve({ store })).guest();
  expect((await guest.ask({ type: "list" })).rooms).toEqual([rooms[0], rooms[2], rooms[1]]);
});

test("a game's last move and its archiving are one write: if one fails, nobody hears of the other", async () => {
  const store = newFile();
  const server = await serve({ store });
  const [ada, spectator] = [await server.player("Ada"), await server.guest()];
  const room = await ada.create();
  await spectator.watch(room.code);
  alter(store, "CREATE TRIGGER fault BEFORE INSERT ON games BEGIN SELECT RAISE(ABORT, 'fault'); END");
  expect(await ada.ask({ type: "resign", room: room.code })).toMatchObject({ code: "unavailable", retryAfterMs: 500 });
  expect(await spectator.watch(room.code)).toEqual(room);
  expect(spectator.messages.filter((message) => message.room?.version > 1)).toEqual([]);
  alter(store, "DROP TRIGGER fault");
  expect((await ada.room({ type: "resign", room: room.code })).version).toBe(2);
});

test("finished games are kept until they are older than the retention setting", async () => {
  const store = newFile();
  const ada = await (await serve({ store, keepGamesDays: 2 })).player("Ada");
  const [old, recent] = [await ada.create(), await ada.create()];
  for (const { code } of [old, recent]) await ada.room({ type: "resign", room: code });
  alter(store, `UPDATE games SET ended_at = ended_at - 86400000 * iif(id = '${old.game.id}', 3, 1)`);
  const db = new DatabaseSync(store, { readOnly: true });
  await expect
    .poll(() =>
      db
        .prepare("SELECT id FROM games")
        .all()
        .map(({ id }) => id),
    )
    .toEqual([recent.game.id]);
  db.close();
});

test("a game that is dated a year ahead does not stop the pruning of those after it", async () => {
  const store = newFile();
  await (await serve({ store })).close();
  alter(
    store,
    `WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 250)
     INSERT INTO games (id, ended_at, player_1, data) SELECT i, iif(i = 1, ${Date.now() + 365 * 86_400_000}, i), '', '' FROM n`,
  );
  await serve({ store, keepGamesDays: 2 });
  const db = new DatabaseSync(store, { readOnly: true });
  onTestFinished(() => db.close());
  await expect.poll(() => db.prepare("SELECT group_concat(id) AS ids FROM games").get().ids).toBe("1");
});

test("a second server cannot open the file until the first lets go", async () => {
  const store = newFile();
  const first = await serve({ store });
  await expect(startServer({ store, port: 0 })).rejects.toThrow("in use by another server");
  await first.close();
  expect((await (await serve({ store })).http("/healthz")).status).toBe(200);
});

const SPOILED = [
  ["from a newer version", (file) => alter(file, "PRAGMA user_version = 99")],
  ["another program's", (file) => alter(file, "PRAGMA application_id = 7")],
  ["damaged", (file) => fs.writeFileSync(file, "not a database ".repeat(100))],
  ["damaged", (file) => fs.truncateSync(file, 6000)],
];

test.each(SPOILED)("a file that is %s is refused, and left as it was", async (cause, spoil) => {
  const [original, store] = [newFile(), path.join(scratch(), "copy.db")];
  await (await serve({ store: original })).close();
  fs.copyFileSync(original, store);
  spoil(store);
  const bytes = fs.readFileSync(store);
  await expect(startServer({ store, port: 0 })).rejects.toThrow(cause);
  expect(fs.readFileSync(store).equals(bytes)).toBe(true);
});

test.each(["normal", "full"])("with --sync %s, a checkpoint flushes the drive's own cache", (sync) => {
  const { db, close } = openDatabase(newFile(), sync);
  onTestFinished(close);
  const expected = { synchronous: 1, checkpoint_fullfsync: 1, journal_mode: "wal" };
  const found = Object.keys(expected).map((name) => db.prepare(`PRAGMA store.${name}`).get());
  expect(Object.assign({}, ...found)).toEqual(expected);
});

test("a pragma reaches the file, and a table cannot be made in memory by mistake", () => {
  const store = newFile();
  const { db, close } = openDatabase(store, "normal");
  db.exec("PRAGMA user_version = 98; PRAGMA user_version = 99");
  expect(() => db.exec("CREATE TABLE stray (id)")).toThrow("full");
  close();
  expect(() => openDatabase(store, "normal")).toThrow("format 99");
});

describe.runIf(process.platform === "linux")("no file stays open", () => {
  /** The names of the files that this process has open beside a database. */
  function openFiles(store) {
    const folder = fs.realpathSync(path.dirname(store));
    // The listing includes its own descriptor, which is closed by the time that it is read.
    const links = fs.readdirSync("/proc/self/fd").map((fd) => `/proc/self/fd/${fd}`);
    const files = links.filter((link) => fs.existsSync(link)).map((link) => fs.readlinkSync(link));
    return files.filter((file) => path.dirname(file) === folder).map((file) => path.basename(file));
  }

  async function closedFile() {
    const store = newFile();
    await (await serve({ store })).close();
    return store;
  }

  test("after close", async () => {
    const store = newFile();
    const server = await serve({ store });
    const ada = await server.player("Ada");
    await ada.play((await ada.create({ opponent: "local" })).code, 1, 4, 2, 5, 3);
    await Promise.all([ada.ask({ type: "list" }), ada.ask({ type: "history" })]);
    expect(openFiles(store)).toEqual(expect.arrayContaining(["rooms.db", "rooms.db-wal", "rooms.db.lock"]));
    await server.close();
    expect(openFiles(store)).toEqual([]);
    expect(fs.readdirSync(path.dirname(store)).sort()).toEqual(["rooms.db", "rooms.db.lock"]);
  });

  test.each([
    ...SPOILED,
    ["no such table", (file) => alter(file, "DROP TABLE games")],
    ["already exists", (file) => alter(file, "PRAGMA user_version = 1")],
  ])("after a start that fails with: %s", async (cause, spoil) => {
    const store = await closedFile();
    spoil(store);
    await expect(startServer({ store, port: 0 })).rejects.toThrow(cause);
    expect(openFiles(store)).toEqual([]);
  });

  test("after a start that finds the file in use, once its owner closes", async () => {
    const store = newFile();
    const owner = await serve({ store });
    await expect(startServer({ store, port: 0 })).rejects.toThrow("in use");
    await owner.close();
    expect(openFiles(store)).toEqual([]);
  });

  test("after a backup, made or refused", async () => {
    const store = await closedFile();
    backUp(store, `${store}.first`);
    expect(openFiles(store)).toEqual([]);
    alter(store, "PRAGMA application_id = 7");
    expect(() => backUp(store, `${store}.second`)).toThrow("not a tictactoe database");
    expect(openFiles(store)).toEqual([]);
  });
});
