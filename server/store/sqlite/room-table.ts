import type { DatabaseSyncInstance as Database } from "@photostructure/sqlite";
import type { Room } from "../../model/room.js";
import type { Removal, Seating, Write } from "../../model/write.js";
import { prepareAll, roomIn, type Statements } from "./statements.js";

const update = (unfinished: 0 | 1): string =>
  `UPDATE rooms SET version = version + 1, updated_at = ?, unfinished = ${unfinished}, data = ? WHERE code = ? AND version = ?`;

// Each value that is bound costs about as much as finding the row, so a move binds few.
const SQL = {
  count: "SELECT count(*) AS count FROM rooms",
  load: "SELECT data FROM rooms WHERE code = ?",
  insert: `INSERT INTO rooms (version, updated_at, unfinished, data, code, due_at, rank, player_1, player_2)
           VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
  updateUnfinished: update(1),
  updateFinished: update(0),
  seat: "UPDATE rooms SET rank = ?, player_1 = ?, player_2 = ? WHERE code = ?",
  checkSooner: "UPDATE rooms SET due_at = min(due_at, ?) WHERE code = ?",
  postpone: "UPDATE rooms SET due_at = ? WHERE code = ? AND version = ?",
  remove: "DELETE FROM rooms WHERE code = ? AND version = ?",
  due: "SELECT code FROM rooms WHERE due_at <= ? ORDER BY due_at LIMIT +?",
  ofPlayer:
    "SELECT data FROM rooms WHERE (player_1 = ? OR player_2 = ?) AND unfinished ORDER BY updated_at DESC LIMIT +?",
  findClaim: "SELECT code FROM claims JOIN rooms USING (code) WHERE name = ?",
  takeClaim: "REPLACE INTO claims (name, code) VALUES (?, ?)",
  releaseClaim: "DELETE FROM claims WHERE name = ?",
};

/** The statements on rooms and their claims. */
export class RoomTable {
  readonly #sql: Statements<typeof SQL>;

  constructor(db: Database) {
    this.#sql = prepareAll(db, SQL);
  }

  count(): number {
    return this.#sql.count.get().count;
  }

  load(code: string): Room | undefined {
    const row = this.#sql.load.get(code);
    return row && roomIn(row);
  }

  /** Writes a room, whose stored form is `data`. Returns false, with nothing written, on a conflict. */
  save(write: Write, data: string): boolean {
    const { room, seating } = write;
    if (seating?.takes.some((claim) => this.findClaim(claim))) return false;
    if (!(room.version === 1 ? this.#insert(write, data) : this.#update(write, data))) return false;
    if (seating) this.#changeClaims(room.code, seating);
    return true;
  }

  remove({ code, version, releases }: Removal): boolean {
    if (this.#sql.remove.run(code, version).changes === 0) return false;
    this.#changeClaims(code, { takes: [], releases });
    return true;
  }

  postpone(room: Room, until: number): void {
    this.#sql.postpone.run(until, room.code, room.version);
  }

  due(now: number, limit: number): string[] {
    return this.#sql.due.all(now, limit).map((row) => row.code);
  }

  findClaim(claim: string): string | undefined {
    return this.#sql.findClaim.get(claim)?.code;
  }

  ofPlayer(playerId: string, limit: number): Room[] {
    return this.#sql.ofPlayer.all(playerId, playerId, limit).map(roomIn);
  }

  #insert({ room, players, isUnfinished, lobbyRank, checkBy = 0 }: Write, data: string): boolean {
    const [first = null, second = null] = players;
    const row = [room.updatedAt, Number(isUnfinished), data, room.code, checkBy, lobbyRank, first, second];
    return this.#sql.insert.run(...row).changes > 0;
  }

  #update({ room, players, isUnfinished, lobbyRank, seating, checkBy }: Write, data: string): boolean {
    const { code, version, updatedAt } = room;
    const statement = isUnfinished ? this.#sql.updateUnfinished : this.#sql.updateFinished;
    if (statement.run(updatedAt, data, code, version - 1).changes === 0) return false;
    if (checkBy !== undefined) this.#sql.checkSooner.run(checkBy, code);
    if (seating) this.#sql.seat.run(lobbyRank, players[0] ?? null, players[1] ?? null, code);
    return true;
  }

  #changeClaims(code: string, { takes, releases }: Seating): void {
    for (const claim of takes) this.#sql.takeClaim.run(claim, code);
    for (const claim of releases) this.#sql.releaseClaim.run(claim);
  }
}
