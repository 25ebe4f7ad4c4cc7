import fs from "node:fs";
import { type DatabaseSyncInstance as Database, DatabaseSync } from "@photostructure/sqlite";
import { messageOf } from "@tictactoe/shared/text";
import * as z from "zod";
import { StartupError } from "../../support/startup-error.js";
import { AttachedDatabase, SCHEMA } from "../sqlite/attached-database.js";
import { SET_ASIDE } from "../sqlite/game-table.js";
import { APPLICATION_ID, MIGRATIONS } from "../sqlite/schema.js";
import { outageSchema, parseValue } from "../stored-values.js";
import { COPYING_ID, unfinishedCopy } from "../unfinished-copy.js";
import { COPY_BATCH, entryIn, type Found, type Kind, type Source, totalsIn, type Uptime } from "./entries.js";

/** Long enough for a server that is stopping to release the file. */
const READ_ONLY = { readOnly: true, timeout: 1000 };

/** Where each kind is kept. `order` is a unique column that has an index, and `first` is below all its values. */
const TABLES = {
  room: { table: "rooms", name: "code", columns: "version, data", order: "rowid", first: 0 },
  tournament: { table: "tournaments", name: "code", columns: "version, data", order: "rowid", first: 0 },
  game: { table: "games", name: "id", columns: "data", order: "seq", first: 0 },
  totals: { table: "players", name: "id", columns: "wins, losses, draws", order: "id", first: "" },
};

/** Opens a file for reading only. No server can open it until it is closed. */
export function openSqliteSource(file: string): Source {
  if (!fs.existsSync(file)) throw new StartupError(`There is no database at ${file}.`);
  if (fs.statSync(file).isDirectory()) throw new StartupError(`${file} is a folder. Name a file, such as rooms.db.`);
  const handles: Database[] = [];
  const close = (): void => {
    for (const handle of handles.splice(0)) handle.close();
  };
  try {
    const lockFile = `${fs.realpathSync(file)}.lock`;
    // A file that no server has opened, such as a backup, has no lock, and may be in a folder that cannot be written.
    if (fs.existsSync(lockFile)) {
      const lock = new DatabaseSync(lockFile, READ_ONLY);
      handles.push(lock);
      lock.exec("BEGIN; SELECT count(*) FROM sqlite_schema");
    }
    const db = new AttachedDatabase(file, READ_ONLY);
    handles.push(db);
    checkHeader(db, file);
    return new SqliteSource(file, db, close);
  } catch (error) {
    close();
    throw explain(error, file) ?? error;
  }
}

function explain(error: unknown, file: string): StartupError | undefined {
  const cause = messageOf(error);
  if (/database is locked/.test(cause)) {
    return new StartupError(`${file} is in use by a server or another copy. Stop that first.`);
  }
  if (!/readonly database|unable to open/.test(cause)) return undefined;
  return new StartupError(
    `Cannot read ${file}. This user must be able to read it, and to write to its folder, where SQLite keeps working files.`,
  );
}

function checkHeader(db: Database, file: string): void {
  const owner = db.prepare(`PRAGMA ${SCHEMA}.application_id`).get().application_id;
  if (owner === COPYING_ID) throw unfinishedCopy(file);
  if (owner !== APPLICATION_ID) throw new StartupError(`${file} is not a tictactoe database.`);
  if (db.prepare(`PRAGMA ${SCHEMA}.user_version`).get().user_version > MIGRATIONS.length) {
    throw new StartupError(`${file} is from a newer version. Upgrade tictactoe-rooms.`);
  }
}

/** Reads a SQLite file as it is. A table that its format lacks counts as empty. */
export class SqliteSource implements Source {
  readonly #db: Database;
  readonly #tables: string[];

  constructor(
    readonly name: string,
    db: Database,
    readonly close: () => void,
  ) {
    this.#db = db;
    this.#tables = db
      .prepare(`SELECT name FROM ${SCHEMA}.sqlite_schema`)
      .all()
      .map((row) => row.name);
  }

  async count(kind: Kind): Promise<number> {
    return this.#count(TABLES[kind].table);
  }

  async countSetAside(): Promise<number> {
    return this.#count("damaged");
  }

  async *names(kind: Kind): AsyncIterable<string[]> {
    const { table, name, order, first } = TABLES[kind];
    if (!this.#tables.includes(table)) return;
    const after = this.#db.prepare(
      `SELECT ${name} AS name, ${order} AS place FROM ${table} WHERE ${order} > ? ORDER BY ${order} LIMIT ${COPY_BATCH}`,
    );
    for (let rows = after.all(first); rows.length > 0; rows = after.all(rows.at(-1).place)) {
      yield rows.map((row) => row.name);
    }
  }

  async read(kind: Kind, names: string[]): Promise<Found[]> {
    const { table, name, columns } = TABLES[kind];
    const select = this.#db.prepare(`SELECT ${columns} FROM ${table} WHERE ${name} = ?`);
    return names.map((name) => {
      const row = select.get(name);
      // Every name comes from the table, so only a damaged name or index can fail to find its row.
      if (!row) return "damaged";
      if (row.data === SET_ASIDE) return "missing";
      return kind === "totals" ? totalsIn(name, [row.wins, row.losses, row.draws]) : entryIn({ kind, name, ...row });
    });
  }

  async uptime(): Promise<Uptime> {
    if (!this.#tables.includes("server_values")) return { aliveAt: 0, outages: [] };
    const value = this.#db.prepare("SELECT json FROM server_values WHERE name = ?");
    return {
      aliveAt: parseValue(value.get("aliveAt")?.json, z.number()) ?? 0,
      outages: parseValue(value.get("outages")?.json, z.array(outageSchema)) ?? [],
    };
  }

  #count(table: string): number {
    return this.#tables.includes(table) ? this.#db.prepare(`SELECT count(*) AS count FROM ${table}`).get().count : 0;
  }
}
