// Lets a peer do our job: put the room on the disk before it answers. It has our driver, our shared commits, and our
// flushes and checkpoints off the main thread.
import { openDatabase } from "../../server/dist/store/sqlite/open-database.js";

const { db, commits } = openDatabase(process.argv[2], "full");
db.exec("CREATE TABLE store.saved (id TEXT NOT NULL UNIQUE, data TEXT NOT NULL) STRICT");
const upsert = db.prepare("INSERT INTO saved VALUES (?, ?) ON CONFLICT DO UPDATE SET data = excluded.data");

/** Resolves once a room's state is flushed. */
export const save = (id, state) => commits.write(() => upsert.run(id, JSON.stringify(state)));
