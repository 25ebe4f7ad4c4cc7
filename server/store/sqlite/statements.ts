import type { DatabaseSyncInstance as Database, StatementSyncInstance as Statement } from "@photostructure/sqlite";
import { Snapshot } from "../../rooms/snapshot.js";

/** A set of named statements, compiled. */
export type Statements<Sql> = Record<keyof Sql, Statement>;

/** Compiles a set of named statements. Write a bound limit as `+?`: given a bare one, SQLite compiles again each time. */
export function prepareAll<Sql extends Record<string, string>>(db: Database, sql: Sql): Statements<Sql> {
  const statements = Object.entries(sql).map(([name, text]) => [name, db.prepare(text)]);
  return Object.fromEntries(statements);
}

/** The snapshot in a row's `data` column. */
export function snapshotIn(row: { data: string }): Snapshot {
  return Snapshot.fromStored(row.data);
}
