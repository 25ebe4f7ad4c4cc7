import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { messageOf } from "@tictactoe/shared/text";
import { AttachedDatabase, SCHEMA } from "./attached-database.js";
import { APPLICATION_ID } from "./schema.js";

/** Writes a whole, consistent copy of a file that a server may be using. It never replaces a file. */
export function backUp(store: string, target: string): void {
  if (store.includes("://")) throw new Error("backup copies a SQLite file. For Redis, use Redis's own backups.");
  if (!fs.existsSync(store)) throw new Error(`There is no database at ${store}. Name it with --store.`);
  if (fs.existsSync(target)) throw new Error(`${target} exists already. Choose a new name.`);
  // A copy that is cut short never has the backup's name.
  const draft = `${target}.${randomUUID()}.partial`;
  try {
    fs.writeFileSync(draft, "", { mode: 0o600 });
    copy(store, draft);
    fs.renameSync(draft, target);
  } catch (error) {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    throw new Error(`Cannot back up ${store} to ${target}: ${messageOf(error)}.`);
  }
}

function copy(store: string, target: string): void {
  const db = new AttachedDatabase(store, { readOnly: true, timeout: 5000 });
  try {
    const isOurs = db.prepare(`PRAGMA ${SCHEMA}.application_id`).get().application_id === APPLICATION_ID;
    if (!isOurs) throw new Error("it is not a tictactoe database");
    db.prepare(`VACUUM ${SCHEMA} INTO ?`).run(target);
  } finally {
    db.close();
  }
}
