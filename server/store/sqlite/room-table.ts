import type { DatabaseSyncInstance as Database } from "@photostructure/sqlite";
import type { Room } from "../../rooms/room.js";
import type { ClaimChanges, Removal, Write } from "../../rooms/write.js";
import { Queues } from "./queues.js";
import { decode, decodeAll, prepareAll, ROOM_COLUMNS, type Statements } from "./statements.js";

const update = (unfinished: 0 | 1): string =>
  `UPDATE rooms SET version = version + 1, updated_at = ?, unfinished = ${unfinished}, data = ? WHERE code = ? AND version = ?`;

// Each value that is bound costs about as much as finding the row, so a move binds few.
const SQL = {
  count: "SELECT count(*) AS count FROM rooms",
  has: "SELECT 1 FROM rooms WHERE code = ?",
  load: `SELECT ${ROOM_COLUMNS} FROM rooms WHERE code = ?`,
  insert: `INSERT INTO rooms (version, updated_at, unfinished, data, code, due_at, clock_at, rank, player_1, player_2, variant)
           VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
  updateUnfinished: update(1),
  updateFinished: update(0),
  seat: "UPDATE rooms SET rank = ?, player_1 = ?, player_2 = ? WHERE code = ?",
  copyToDamaged: "INSERT INTO damaged SELECT 'room', code, data FROM rooms WHERE code = ? AND version = ?",
  releaseClaimsOf: "DELETE FROM claims WHERE code = ?",
  remove: "DELETE FROM rooms WHERE code = ? AND version = ?",
  ofPlayer: `SELECT ${ROOM_COLUMNS} FROM rooms WHERE (player_1 = ? OR player_2 = ?) AND unfinished ORDER BY updated_at DESC LIMIT +?`,
  findClaim: "SELECT code FROM claims JOIN rooms USING (code) WHERE name = ?",
  takeClaim: "REPLACE INTO claims (name, code) VALUES (?, ?)",
  releaseClaim: "DELETE FROM claims WHERE name = ?",
};

/** The statements on rooms and their claims. */
export class RoomTable {
  readonly queues: Queues;
  readonly #sql: Statements<typeof SQL>;

  constructor(db: Database) {
    this.#sql = prepareAll(db, SQL);
    this.queues = new Queues(db, "rooms");
  }

  count(): number {
    return this.#sql.count.get().count;
  }

  has(code: string): boolean {
    return this.#sql.has.get(code) !== undefined;
  }

  load(code: string): Room | undefined {
    const row = this.#sql.load.get(code);
    return row && decode(row);
  }

  /** Writes a room, whose stored form is `data`. Returns false, with nothing written, on a conflict. */
  save(write: Write, data: string): boolean {
    const { room, claims } = write;
    if (claims?.takes.some((claim) => this.findClaim(claim))) return false;
    if (!(room.version === 1 ? this.#insert(write, data) : this.#update(write, data))) return false;
    if (claims) this.#changeClaims(room.code, claims);
    return true;
  }

  remove({ code, version, releases }: Removal): boolean {
    if (this.#sql.remove.run(code, version).changes === 0) return false;
    this.#changeClaims(code, { takes: [], releases });
    return true;
  }

  /** Moves a damaged room to the table of those. Returns false if it has been written or removed since it was read. */
  setAside(code: string, version: number): boolean {
    if (this.#sql.copyToDamaged.run(code, version).changes === 0) return false;
    this.#sql.remove.run(code, version);
    this.#sql.releaseClaimsOf.run(code);
    return true;
  }

  findClaim(claim: string): string | undefined {
    return this.#sql.findClaim.get(claim)?.code;
  }

  ofPlayer(playerId: string, limit: number): Room[] {
    return decodeAll(this.#sql.ofPlayer.all(playerId, playerId, limit));
  }

  #insert({ room, players, isUnfinished, lobbyRank, expiryCheckAt = 0, clockCheckBy }: Write, data: string): boolean {
    const [first = null, second = null] = players;
    const row = [room.updatedAt, Number(isUnfinished), data, room.code, expiryCheckAt, clockCheckBy ?? null];
    return this.#sql.insert.run(...row, lobbyRank, first, second, room.engine.rules.variant ?? null).changes > 0;
  }

  #update({ room, players, isUnfinished, lobbyRank, claims, clockCheckBy }: Write, data: string): boolean {
    const { code, version, updatedAt } = room;
    const statement = isUnfinished ? this.#sql.updateUnfinished : this.#sql.updateFinished;
    if (statement.run(updatedAt, data, code, version - 1).changes === 0) return false;
    if (clockCheckBy !== undefined) this.queues.checkClockBy(code, clockCheckBy);
    if (claims) this.#sql.seat.run(lobbyRank, players[0] ?? null, players[1] ?? null, code);
    return true;
  }

  #changeClaims(code: string, { takes, releases }: ClaimChanges): void {
    for (const claim of takes) this.#sql.takeClaim.run(claim, code);
    for (const claim of releases) this.#sql.releaseClaim.run(claim);
  }
}
