// A SQLite file as either end of a copy.

import fs from "node:fs";
import { messageOf } from "@tictactoe/shared/text";
import { StartupError } from "../../support/errors.js";
import type { Uptime } from "../peers.js";
import { requireEmpty, walk } from "../reader.js";
import { type Source, type Target, unfinishedCopy } from "../store.js";
import { AttachedDatabase, pragma, SqliteFile } from "./database.js";
import { uptimeIn } from "./only-node.js";
import { lock, newHandles, openDatabase, readFormat, WAIT_FOR_LOCK } from "./open-database.js";
import { APPLICATION_ID, COPYING_ID } from "./schema.js";
import { sqliteTables } from "./sqlite-store.js";

const READ_ONLY = { ...WAIT_FOR_LOCK, readOnly: true };

/** Opens a file for reading only. No server can open it until it is closed. Throws `StartupError`. */
export function openSqliteSource(name: string): Source {
  if (!fs.existsSync(name)) throw new StartupError(`There is no database at ${name}.`);
  if (fs.statSync(name).isDirectory()) throw new StartupError(`${name} is a folder. Name a file, such as rooms.db.`);
  const { keep, close } = newHandles();
  try {
    const realPath = fs.realpathSync(name);
    // A file that no server has opened, such as a backup, has no lock, and may be in a folder that cannot be written.
    if (fs.existsSync(`${realPath}.lock`)) keep(lock(realPath, READ_ONLY));
    const db = keep(new AttachedDatabase(name, READ_ONLY));
    const owner = pragma(db, "application_id");
    if (owner !== APPLICATION_ID && owner !== COPYING_ID)
      throw new StartupError(`${name} is not a tictactoe database.`);
    const isFirstFormat = readFormat(db, name) === 1;
    const file = new SqliteFile(db, close);
    return {
      name,
      tables: Object.values(sqliteTables(file)).filter(({ kind }) => !isFirstFormat || kind !== "tournament"),
      names: walk,
      countSetAside: async () => (isFirstFormat ? 0 : file.get("SELECT count(*) AS count FROM damaged").count),
      uptime: async () => (isFirstFormat ? { aliveAt: 0, outages: [] } : uptimeIn(file)),
      close,
    };
  } catch (error) {
    close();
    throw error instanceof StartupError ? error : new StartupError(whyUnreadable(name, messageOf(error)));
  }
}

function whyUnreadable(name: string, cause: string): string {
  if (/database is locked/.test(cause)) return `${name} is in use by a server or another copy. Stop that first.`;
  if (!/readonly database|unable to open/.test(cause)) return `Cannot use ${name} (${cause}).`;
  return `Cannot read ${name}. This user must be able to read it, and to write to its folder, where SQLite keeps working files.`;
}

/** Creates a file, or opens an empty one, and marks it. A file that it refuses is left as it was. */
export async function openSqliteTarget(name: string): Promise<Target> {
  // Opening for writing would migrate an older file.
  if (fs.existsSync(name) && fs.statSync(name).size > 0) {
    const existing = openSqliteSource(name);
    await requireEmpty(name, existing.tables).finally(existing.close);
  }
  const file = openDatabase(name, "full");
  const tables = sqliteTables(file);
  try {
    // Another copy may have filled it while this one waited for the lock.
    await requireEmpty(name, Object.values(tables));
    file.db.exec(`PRAGMA application_id = ${COPYING_ID}`);
  } catch (error) {
    file.close();
    throw error;
  }
  const finish = async ({ aliveAt, outages }: Uptime): Promise<void> => {
    await file.commits.write(() => {
      file.setServerValue("aliveAt", aliveAt);
      file.setServerValue("outages", outages);
      file.db.exec(`PRAGMA application_id = ${APPLICATION_ID}`);
    });
    await file.commits.drain();
  };
  return { name, tables, unfinished: unfinishedCopy(name).message, finish, close: file.close };
}
