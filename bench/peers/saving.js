// Lets a peer do our job: save the room to SQLite before it answers. It has our driver, settings and grouped commits.
import { openDatabase } from "../../server/dist/store/sqlite/open-database.js";

function saverFor(file) {
  const { db, commits } = openDatabase(file, "normal");
  db.exec("CREATE TABLE store.saved (id TEXT NOT NULL UNIQUE, data TEXT NOT NULL) STRICT");
  const upsert = db.prepare("INSERT INTO saved VALUES (?, ?) ON CONFLICT DO UPDATE SET data = excluded.data");
  return (id, state, answer) => commits.write(() => upsert.run(id, JSON.stringify(state))).then(answer);
}

/** Saves a room, if the peer was given a file, and then calls `answer`. */
export const saveThen = process.argv[2] ? saverFor(process.argv[2]) : (_id, _state, answer) => answer();
