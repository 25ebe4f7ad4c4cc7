import type { DatabaseSyncInstance as Database } from "@photostructure/sqlite";
import { humansIn, matchKey, type Room } from "../../rooms/room.js";
import type { Snapshot } from "../../rooms/snapshot.js";
import { lobbyRank } from "../lobby-rank.js";
import { prepareAll, type Statements, snapshotIn } from "./statements.js";

// Each value that is bound costs about as much as finding the row, so a move binds few.
const SQL = {
  count: "SELECT count(*) AS count FROM rooms",
  load: "SELECT data FROM rooms WHERE code = ?",
  insert: `INSERT INTO rooms (version, updated_at, unfinished, data, code, due_at, rank, match_key, player_1, player_2)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
  update:
    "UPDATE rooms SET version = version + 1, updated_at = ?, unfinished = ?, data = ? WHERE code = ? AND version = ?",
  seat: "UPDATE rooms SET rank = ?, match_key = ?, player_1 = ?, player_2 = ? WHERE code = ?",
  hasten: "UPDATE rooms SET due_at = min(due_at, ?) WHERE code = ?",
  postpone: "UPDATE rooms SET due_at = ? WHERE code = ? AND version = ?",
  remove: "DELETE FROM rooms WHERE code = ? AND version = ?",
  due: "SELECT code FROM rooms WHERE due_at <= ? ORDER BY due_at LIMIT +?",
  waiting: "SELECT code FROM rooms WHERE match_key = ?",
  ofPlayer:
    "SELECT data FROM rooms WHERE (player_1 = ? OR player_2 = ?) AND unfinished ORDER BY updated_at DESC LIMIT +?",
};

/** The statements on the `rooms` table. */
export class RoomTable {
  readonly #sql: Statements<typeof SQL>;

  constructor(db: Database) {
    this.#sql = prepareAll(db, SQL);
  }

  count(): number {
    return this.#sql.count.get().count;
  }

  load(code: string): Snapshot | undefined {
    const row = this.#sql.load.get(code);
    return row && snapshotIn(row);
  }

  /** Adds a room, unless its code or its match key is taken. */
  insert(room: Room, data: string, checkBy: number): boolean {
    const values = [room.version, room.updatedAt, unfinished(room), data, room.code, checkBy];
    return this.#sql.insert.run(...values, ...seating(room)).changes > 0;
  }

  /** Writes a room, if the stored version is that of `before`. */
  update(before: Room, room: Room, data: string, checkBy?: number): boolean {
    const { code } = room;
    if (this.#sql.update.run(room.updatedAt, unfinished(room), data, code, before.version).changes === 0) return false;
    if (checkBy !== undefined) this.#sql.hasten.run(checkBy, code);
    if (!before.game) this.#sql.seat.run(...seating(room), code);
    return true;
  }

  remove(room: Room): boolean {
    return this.#sql.remove.run(room.code, room.version).changes > 0;
  }

  postpone(room: Room, until: number): void {
    this.#sql.postpone.run(until, room.code, room.version);
  }

  due(now: number, limit: number): string[] {
    return this.#sql.due.all(now, limit).map((row) => row.code);
  }

  waiting(key: string): string | undefined {
    return this.#sql.waiting.get(key)?.code;
  }

  ofPlayer(playerId: string, limit: number): Snapshot[] {
    return this.#sql.ofPlayer.all(playerId, playerId, limit).map(snapshotIn);
  }
}

/** The columns that are settled once both seats are taken. */
function seating(room: Room): (string | number | null)[] {
  const [first = null, second = null] = humansIn(room);
  return [lobbyRank(room), matchKey(room), first, second];
}

function unfinished(room: Room): number {
  return room.game?.isOver ? 0 : 1;
}
