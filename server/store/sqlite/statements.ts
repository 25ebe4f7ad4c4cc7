import type { DatabaseSyncInstance as Database, StatementSyncInstance as Statement } from "@photostructure/sqlite";
import { messageOf } from "@tictactoe/shared/text";
import type { Room } from "../../rooms/room.js";
import { type Row, roomIn } from "../damage.js";
import { StoreFailure } from "../room-store.js";
import { NewerValue, unlessNewer } from "../stored-fields.js";

/** A set of named statements, compiled. */
export type Statements<Sql> = Record<keyof Sql, Statement>;

/** Compiles a set of named statements. Write a bound limit as `+?`: given a bare one, SQLite compiles again each time. */
export function prepareAll<Sql extends Record<string, string>>(db: Database, sql: Sql): Statements<Sql> {
  const statements = Object.entries(sql).map(([name, text]) => [name, db.prepare(text)]);
  return Object.fromEntries(statements);
}

/** A row that cannot be read. The store sets it aside, and runs the query again. */
export class DamagedRow extends Error {
  constructor(readonly row: Row) {
    super(`The ${row.kind} ${row.name} is damaged.`);
  }
}

/** What `decode` needs of a row of `rooms`. */
export const ROOM_COLUMNS = "'room' AS kind, code AS name, version, data";

/** The room in a row. Throws `DamagedRow`. */
export function decode(row: Row): Room {
  const room = roomIn(row);
  if (!room) throw new DamagedRow(row);
  return room;
}

/** The rooms in some rows, without those that a later version wrote. Throws `DamagedRow`. */
export function decodeAll(rows: readonly Row[]): Room[] {
  return rows.flatMap((row) => {
    try {
      return decode(row);
    } catch (error) {
      return unlessNewer(error) ?? [];
    }
  });
}

/** Runs a query, and rejects with `StoreFailure` if SQLite fails it. */
export async function read<Result>(query: () => Result): Promise<Result> {
  try {
    return query();
  } catch (error) {
    throw error instanceof DamagedRow || error instanceof NewerValue ? error : new StoreFailure(messageOf(error));
  }
}
