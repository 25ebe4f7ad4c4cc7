// Usage: fill-archive.js FILE GAMES TOKEN-PREFIX. Archives games for 500 players, through the real rules and store.
import { identify } from "../../server/dist/gateway/identity.js";
import * as changes from "../../server/dist/rooms/changes.js";
import { newRoomCode } from "../../server/dist/rooms/ids.js";
import { thisMoment } from "../../server/dist/rooms/moment.js";
import { Snapshot } from "../../server/dist/rooms/snapshot.js";
import { SqliteStore } from "../../server/dist/store/sqlite/sqlite-store.js";

const PLAYERS = 500;
const [file, games, tokenPrefix] = process.argv.slice(2);
const store = new SqliteStore(file);

async function playFor(player) {
  let room = changes.open(newRoomCode(), player, { opponent: "computer", level: "classic" }, thisMoment());
  let stored;
  for (let game = 0; game < games / PLAYERS; game++) {
    if (stored) room = changes.rematch(stored, player, {}, thisMoment());
    for (const row of [1, 0, 2]) room = changes.move(room, player, { row, col: 1 }, thisMoment());
    room = { ...room, version: game + 1, updatedAt: thisMoment().now };
    if (!(await store.save(stored, new Snapshot(room)))) throw new Error("A game was not stored.");
    stored = room;
  }
  await store.remove(stored, "expired");
}

await Promise.all(Array.from({ length: PLAYERS }, (_, i) => playFor(identify(tokenPrefix + i, "Ada"))));
await store.close();
