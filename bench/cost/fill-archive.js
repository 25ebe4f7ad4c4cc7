// Usage: fill-archive.js FILE GAMES TOKEN-PREFIX. Archives games for 500 players, through the real rules and store.

import { nextVersion } from "../../server/dist/core/hub.js";
import { changeContexts } from "../../server/dist/core/services.js";
import { identify } from "../../server/dist/gateway/handlers.js";
import * as changes from "../../server/dist/rooms/changes.js";
import { newRoomCode } from "../../server/dist/rooms/room.js";
import { roomWrite } from "../../server/dist/rooms/stored.js";
import { openSqlite } from "../../server/dist/store/sqlite/sqlite-store.js";
import { StoreTime, SYSTEM_CLOCK } from "../../server/dist/support/clock.js";
import { SILENT } from "../../server/dist/support/log.js";
import { completeSettings } from "../../server/dist/support/settings.js";

const PLAYERS = 500;
const [file, games, tokenPrefix] = process.argv.slice(2);
const store = await openSqlite(file, { sync: "normal", log: SILENT, clock: SYSTEM_CLOCK });
const settings = completeSettings({ store: file });
const context = changeContexts(new StoreTime(SYSTEM_CLOCK));

async function playFor(player) {
  let room = changes.open(newRoomCode(), player, { opponent: "computer", level: "classic" }, context());
  let stored;
  for (let game = 0; game < games / PLAYERS; game++) {
    if (stored) room = changes.rematch(stored, player, {}, context());
    for (const row of [1, 0, 2]) room = changes.move(room, player, { row, col: 1 }, context());
    const at = context();
    room = nextVersion(stored, room, at);
    if (!(await store.rooms.save(roomWrite(stored, room, at, settings)))) throw new Error("A game was not stored.");
    stored = room;
  }
  await store.rooms.remove({ ...stored, reason: "expired", releases: [], players: [player.id] });
}

await Promise.all(Array.from({ length: PLAYERS }, (_, i) => playFor(identify(tokenPrefix + i, "Ada"))));
await store.close();
