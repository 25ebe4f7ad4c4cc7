import type { DatabaseSyncInstance as Database } from "@photostructure/sqlite";
import type { Room } from "../../rooms/room.js";
import type { Snapshot } from "../../rooms/snapshot.js";
import { prepareAll, type Statements, snapshotIn } from "./statements.js";

const SQL = {
  insert: "INSERT INTO games (id, ended_at, data) VALUES (?, ?, ?)",
  prune: "DELETE FROM games WHERE seq < (SELECT min(seq) FROM games) + ? AND ended_at < ?",
  find: "SELECT data FROM games WHERE id = ?",
};

/** The statements on the archive of finished games. */
export class GameTable {
  readonly #sql: Statements<typeof SQL>;

  constructor(db: Database) {
    this.#sql = prepareAll(db, SQL);
  }

  /** Archives the room's game, which has just ended. */
  add(room: Room, data: string): void {
    this.#sql.insert.run(room.gameId, room.updatedAt, data);
  }

  prune(endedBefore: number, limit: number): void {
    this.#sql.prune.run(limit, endedBefore);
  }

  find(gameId: string): Snapshot | undefined {
    const row = this.#sql.find.get(gameId);
    return row && snapshotIn(row);
  }
}
