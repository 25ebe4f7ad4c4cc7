import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { startServer } from "@tictactoe/server";
import { expect, test } from "vitest";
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

test("a second server cannot open the file until the first lets go", async () => {
  const store = newFile();
  const first = await serve({ store });
  await expect(startServer({ store, port: 0 })).rejects.toThrow("in use by another server");
  await first.close();
  expect((await (await serve({ store })).http("/healthz")).status).toBe(200);
});

test.each([
  ["from a newer version", (file) => alter(file, "PRAGMA user_version = 99")],
  ["another program's", (file) => alter(file, "PRAGMA application_id = 7")],
  ["damaged", (file) => fs.writeFileSync(file, "not a database ".repeat(100))],
  ["damaged", (file) => fs.truncateSync(file, 6000)],
])("a file that is %s is refused, and left as it was", async (cause, spoil) => {
  const [original, store] = [newFile(), path.join(scratch(), "copy.db")];
  await (await serve({ store: original })).close();
  fs.copyFileSync(original, store);
  spoil(store);
  const bytes = fs.readFileSync(store);
  await expect(startServer({ store, port: 0 })).rejects.toThrow(cause);
  expect(fs.readFileSync(store).equals(bytes)).toBe(true);
});
