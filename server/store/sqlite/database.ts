import type { DatabaseSyncInstance as Database, StatementSyncInstance as Statement } from "@photostructure/sqlite";
import { DatabaseSync, type DatabaseSyncOptions } from "@photostructure/sqlite";
import { messageOf } from "@tictactoe/shared/text";
import type { ZodType } from "zod";
import { StoreFailure } from "../../support/errors.js";
import { parseValue } from "../../support/json.js";
import { type Log, SILENT } from "../../support/log.js";
import { logDamage } from "../reader.js";
import type { RowKind, ScanStep } from "../store.js";
import { GroupCommit, type WriteAheadLog } from "./group-commit.js";

/** The file's name in SQL. Tables are found without it, but a prepared `PRAGMA` and `VACUUM` need it. */
export const SCHEMA = "store";

/**
 * A connection to a file, whose `close` closes the file at once.
 *
 * SQLite keeps a connection's files open until its last statement is finalized, and the driver's releases for Node 20
 * leave that to the garbage collector. `DETACH` does not wait, so the file is attached to an empty database in memory.
 */
export class AttachedDatabase extends DatabaseSync implements Database {
  constructor(file: string, options: DatabaseSyncOptions) {
    super(":memory:", options);
    try {
      // A `CREATE TABLE` without the schema's name must fail, or it would keep its rows in memory.
      super.exec("PRAGMA main.max_page_count = 1");
      this.prepare(`ATTACH ? AS ${SCHEMA}`).run(file);
    } catch (error) {
      super.close();
      throw error;
    }
  }

  /** Runs SQL. A `PRAGMA` at the start of a statement applies to the file. */
  override exec(sql: string): void {
    super.exec(sql.replace(/(^|;)\s*PRAGMA /g, `$1PRAGMA ${SCHEMA}.`));
  }

  override close(): void {
    try {
      super.exec(`DETACH ${SCHEMA}`);
    } finally {
      super.close();
    }
  }
}

const STEP_ROWS = 250;

/** What can be bound to a statement. Write a bound limit as `+?`: given a bare one, SQLite compiles again each time. */
type Bound = string | number | null | undefined;

/** What the server keeps about itself. */
type ServerValue = "aliveAt" | "outages" | "lifetimes";

/** An open file. `get`, `all` and `run` are for use within a read or a write, and compile each statement once. */
export class SqliteFile {
  readonly commits: GroupCommit;
  readonly #statements = new Map<string, Statement>();

  constructor(
    readonly db: Database,
    readonly close: () => void,
    writeAheadLog?: WriteAheadLog,
    readonly log: Log = SILENT,
  ) {
    this.commits = new GroupCommit(db, writeAheadLog);
  }

  get(sql: string, ...values: Bound[]): ReturnType<Statement["get"]> {
    return this.#compiled(sql).get(...values);
  }

  all(sql: string, ...values: Bound[]): ReturnType<Statement["all"]> {
    return this.#compiled(sql).all(...values);
  }

  /** Returns how many rows it changed. */
  run(sql: string, ...values: Bound[]): number {
    return Number(this.#compiled(sql).run(...values).changes);
  }

  /** Commits and flushes one statement. */
  write(sql: string, ...values: Bound[]): Promise<number> {
    return this.commits.write(() => this.run(sql, ...values));
  }

  /** Runs a query whose result no client is shown. Rejects with `StoreFailure` if SQLite fails it. */
  async read<Result>(query: () => Result): Promise<Result> {
    try {
      return query();
    } catch (error) {
      throw new StoreFailure(messageOf(error));
    }
  }

  /** Runs a query, and waits until what it saw is flushed. Give the `code` if it reads only that value. */
  async readFlushed<Result>(query: () => Result, code?: string): Promise<Result> {
    const result = await this.read(query);
    await this.commits.flushed(code);
    return result;
  }

  /** One step of `Table.scan`. The query `rows` takes the text and the cursor, and gives `place`, `name` and `holds`. */
  async scan(rows: string, text: string, cursor = ""): Promise<ScanStep> {
    const step = `SELECT count(*) AS count, max(place) AS last, json_group_array(name) FILTER (WHERE holds) AS names
      FROM (${rows} ORDER BY place LIMIT ${STEP_ROWS})`;
    const { count, last, names } = await this.read(() => this.get(step, text, cursor));
    return { names: JSON.parse(names), next: count < STEP_ROWS ? undefined : String(last) };
  }

  /** Returns nothing if the value is missing or damaged. */
  serverValue<Value>(name: ServerValue, schema: ZodType<Value>): Value | undefined {
    return parseValue(this.get("SELECT json FROM server_values WHERE name = ?", name)?.json, schema);
  }

  setServerValue(name: ServerValue, value: unknown): void {
    this.run("REPLACE INTO server_values (name, json) VALUES (?, ?)", name, JSON.stringify(value));
  }

  logDamage(kind: RowKind, name: string): void {
    logDamage(this.log, kind, name, 'the table "damaged"');
  }

  #compiled(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.db.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

/** The first value that a `PRAGMA` of an attached file gives. */
export function pragma(db: Database, name: string): number | string | undefined {
  return Object.values<number | string>(db.prepare(`PRAGMA ${SCHEMA}.${name}`).get())[0];
}

/** Does some work on a connection, and closes it whether or not that fails. */
export function closeAfter<Result>(db: Database, work: (db: Database) => Result): Result {
  try {
    return work(db);
  } finally {
    db.close();
  }
}
