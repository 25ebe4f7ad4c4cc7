import type { DatabaseSyncInstance as Database, StatementSyncInstance as Statement } from "@photostructure/sqlite";
import type { Room } from "../../model/room.js";
import { fromStored } from "../stored-room.js";

/** A set of named statements, compiled. */
export type Statements<Sql> = Record<keyof Sql, Statement>;

/** Compiles a set of named statements. Write a bound limit as `+?`: given a bare one, SQLite compiles again each time. */
export function prepareAll<Sql extends Record<string, string>>(db: Database, sql: Sql): Statements<Sql> {
  const statements = Object.entries(sql).map(([name, text]) => [name, db.prepare(text)]);
  return Object.fromEntries(statements);
}

/** The room in a row's `data` column. */
export function roomIn(row: { data: string }): Room {
  return fromStored(row.data);
}
