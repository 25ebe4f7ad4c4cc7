import { type DatabaseSyncInstance as Database, DatabaseSync, type DatabaseSyncOptions } from "@photostructure/sqlite";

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
