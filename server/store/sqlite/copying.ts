// A SQLite file as either end of a copy.

import fs from "node:fs";
import { DatabaseSync } from "@photostructure/sqlite";
import { messageOf } from "@tictactoe/shared/text";
import { StartupError } from "../../support/errors.js";
import { walk } from "../reader.js";
import { requireEmpty, type Source, type Target, type Uptime, unfinishedCopy } from "../stopped-store.js";
import { AttachedDatabase, ownerOf, SqliteFile } from "./database.js";
import { uptimeIn } from "./only-node.js";
import { openDatabase, readFormat } from "./open-database.js";
import { APPLICATION_ID, COPYING_ID } from "./schema.js";
import { sqliteTables } from "./sqlite-store.js";

/** Long enough for a server that is stopping to release the file. */
const READ_ONLY = { readOnly: true, timeout: 1000 };

/** Opens a file for reading only. No server can open it until it is closed. */
export function openSqliteSource(name: string): Source {
  if (!fs.existsSync(name)) throw new StartupError(`There is no database at ${name}.`);
  if (fs.statSync(name).isDirectory()) throw new StartupError(`${name} is a folder. Name a file, such as rooms.db.`);
  const handles: { close(): void }[] = [];
  const close = (): void => {
    for (const handle of handles.splice(0)) handle.close();
  };
  try {
    const lockFile = `${fs.realpathSync(name)}.lock`;
    // A file that no server has opened, such as a backup, has no lock, and may be in a folder that cannot be written.
    if (fs.existsSync(lockFile)) {
      const lock = new DatabaseSync(lockFile, READ_ONLY);
      handles.push(lock);
      lock.exec("BEGIN; SELECT count(*) FROM sqlite_schema");
    }
    const db = new AttachedDatabase(name, READ_ONLY);
    handles.push(db);
    if (![APPLICATION_ID, COPYING_ID].includes(ownerOf(db)))
      throw new StartupError(`${name} is not a tictactoe database.`);
    return sourceOf(name, new SqliteFile(db, close), readFormat(db, name));
  } catch (error) {
    close();
    throw whyUnreadable(error, name) ?? error;
  }
}

function sourceOf(name: string, file: SqliteFile, format: number): Source {
  const { rooms, tournaments, games, totals } = sqliteTables(file);
  const source = { name, names: walk, close: file.close };
  if (format === 1) {
    const uptime = async (): Promise<Uptime> => ({ aliveAt: 0, outages: [] });
    return { ...source, tables: [rooms, games, totals], countSetAside: async () => 0, uptime };
  }
  return {
    ...source,
    tables: [rooms, tournaments, games, totals],
    countSetAside: async () => file.get("SELECT count(*) AS count FROM damaged").count,
    uptime: async () => uptimeIn(file),
  };
}

function whyUnreadable(error: unknown, name: string): StartupError | undefined {
  const cause = messageOf(error);
  if (/database is locked/.test(cause)) {
    return new StartupError(`${name} is in use by a server or another copy. Stop that first.`);
  }
  if (!/readonly database|unable to open/.test(cause)) return undefined;
  return new StartupError(
    `Cannot read ${name}. This user must be able to read it, and to write to its folder, where SQLite keeps working files.`,
  );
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
