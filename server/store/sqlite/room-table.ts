import type { DatabaseSyncInstance as Database, StatementSyncInstance as Statement } from "@photostructure/sqlite";
import { humansIn, type Room } from "../../rooms/room.js";
import { Snapshot } from "../../rooms/snapshot.js";
import { lobbyRank } from "../lobby-rank.js";

const SQL = {
  load: "SELECT data FROM rooms WHERE code = ?",
  insert: `INSERT INTO rooms (version, updated_at, unfinished, rank, data, code, listed_rank, player_1, player_2)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
  update:
    "UPDATE rooms SET version = ?, updated_at = ?, unfinished = ?, rank = ?, data = ? WHERE code = ? AND version = ?",
  relist: "UPDATE rooms SET listed_rank = rank WHERE code = ?",
  list: "SELECT data FROM rooms WHERE listed_rank IS NOT NULL ORDER BY listed_rank DESC LIMIT ?",
  ofPlayer:
    "SELECT data FROM rooms WHERE (player_1 = ? OR player_2 = ?) AND unfinished ORDER BY updated_at DESC LIMIT ?",
};

/** Compiles a set of named statements. */
export function prepareAll<Name extends string>(db: Database, sql: Record<Name, string>): Record<Name, Statement> {
  const statements = Object.entries<string>(sql).map(([name, text]) => [name, db.prepare(text)]);
  return Object.fromEntries(statements);
}

/** The snapshot in a row's `data` column. */
export function snapshotIn(row: { data: string }): Snapshot {
  return Snapshot.fromStored(row.data);
}

/** The statements on the `rooms` table. */
export class RoomTable {
  readonly #sql: Record<keyof typeof SQL, Statement>;
  /** Rooms whose `listed_rank` is behind their `rank`. */
  readonly #toRelist = new Set<string>();

  constructor(db: Database) {
    this.#sql = prepareAll(db, SQL);
    db.exec("UPDATE rooms SET listed_rank = rank WHERE listed_rank IS NOT rank");
  }

  load(code: string): Snapshot | undefined {
    const row = this.#sql.load.get(code);
    return row && snapshotIn(row);
  }

  /** Writes a room if the stored version is that of `before`. */
  save(before: Room | undefined, room: Room, data: string): boolean {
    const { code, version, updatedAt } = room;
    const unfinished = room.game?.isOver ? 0 : 1;
    const rank = lobbyRank(room);
    if (!before) {
      const [first = null, second = null] = humansIn(room);
      return this.#sql.insert.run(version, updatedAt, unfinished, rank, data, code, rank, first, second).changes > 0;
    }
    if (this.#sql.update.run(version, updatedAt, unfinished, rank, data, code, before.version).changes === 0)
      return false;
    if (rank !== null) this.#toRelist.add(code);
    return true;
  }

  /** Brings the lobby's index up to date, through a write that `commit` makes durable. */
  async relist(commit: (statements: () => void) => Promise<void>): Promise<void> {
    const codes = [...this.#toRelist];
    if (codes.length === 0) return;
    try {
      await commit(() => {
        for (const code of codes) if (this.#toRelist.delete(code)) this.#sql.relist.run(code);
      });
    } catch (error) {
      for (const code of codes) this.#toRelist.add(code);
      throw error;
    }
  }

  list(limit: number): Snapshot[] {
    return this.#sql.list.all(limit).map(snapshotIn);
  }

  ofPlayer(playerId: string, limit: number): Snapshot[] {
    return this.#sql.ofPlayer.all(playerId, playerId, limit).map(snapshotIn);
  }
}
