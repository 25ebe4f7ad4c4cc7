// Usage: fill-archive.js FILE GAMES TOKEN-PREFIX. Archives games for 500 players, through the real rules and store.

import { changeContexts } from "../../server/dist/core/services.js";
import { identify } from "../../server/dist/gateway/handlers.js";
import * as changes from "../../server/dist/rooms/changes.js";
import { newRoomCode } from "../../server/dist/rooms/room.js";
import { planRemoval, planWrite } from "../../server/dist/rooms/write.js";
import { SqliteStore } from "../../server/dist/store/sqlite/sqlite-store.js";
import { StoreTime, SYSTEM_CLOCK } from "../../server/dist/support/clock.js";
import { SILENT } from "../../server/dist/support/log.js";
import { DEFAULTS } from "../../server/dist/support/settings.js";

const PLAYERS = 500;
const [file, games, tokenPrefix] = process.argv.slice(2);
const store = new SqliteStore(file, { sync: "normal", log: SILENT, clock: SYSTEM_CLOCK });
const context = changeContexts(new StoreTime(SYSTEM_CLOCK));

async function playFor(player) {
  let room = changes.open(newRoomCode(), player, { opponent: "computer", level: "classic" }, context());
  let stored;
  for (let game = 0; game < games / PLAYERS; game++) {
    if (stored) room = changes.rematch(stored, player, {}, context());
    for (const row of [1, 0, 2]) room = changes.move(room, player, { row, col: 1 }, context());
    const write = planWrite(stored, room, context(), DEFAULTS);
    if (!(await store.save(write))) throw new Error("A game was not stored.");
    stored = write.room;
  }
  await store.remove(planRemoval(stored, "expired"));
}

await Promise.all(Array.from({ length: PLAYERS }, (_, i) => playFor(identify(tokenPrefix + i, "Ada"))));
await store.close();
