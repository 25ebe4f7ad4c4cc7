import type { Collection, Queue, Removal, Row, ScanStep, ValueKind, Versioned, Write } from "../store.js";
import { insertGame } from "./archive.js";
import type { SqliteFile } from "./database.js";

const QUEUE_COLUMNS = { clock: "clock_at", expiry: "due_at" };

/** What differs between the two tables. `?6` says whether a room is unfinished. */
const SQL = {
  room: {
    insert: `INSERT INTO rooms (version, updated_at, data, code, due_at, unfinished) VALUES (?, ?, ?, ?, ?, ?6)
      ON CONFLICT DO NOTHING`,
    update: "UPDATE rooms SET version = ?, updated_at = ?, data = ?, unfinished = ?6 WHERE code = ?4 AND version = ?5",
    findClaim: "SELECT code FROM claims JOIN rooms USING (code) WHERE name = ?",
    takeClaim: "REPLACE INTO claims (name, code) VALUES (?, ?)",
    releaseClaim: "DELETE FROM claims WHERE name = ?",
  },
  tournament: {
    insert:
      "INSERT INTO tournaments (version, updated_at, data, code, due_at) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
    update: "UPDATE tournaments SET version = ?, updated_at = ?, data = ? WHERE code = ? AND version = ?",
    findClaim: "SELECT code FROM tournaments WHERE claim = ?",
    takeClaim: "UPDATE tournaments SET claim = ? WHERE code = ?",
    releaseClaim: "UPDATE tournaments SET claim = NULL WHERE claim = ?",
  },
};

/** Called as soon as reads can see that a value has been saved, or, with no write, that it is gone. */
export type OnChange = (code: string, write?: Write) => void;

/** The rooms, or the tournaments, of a SQLite file. */
export class SqliteCollection implements Collection {
  readonly #file: SqliteFile;
  readonly #table: string;
  readonly #sql: (typeof SQL)[ValueKind];
  readonly #onChange: OnChange | undefined;
  /** Where a tournament opens its rooms. */
  readonly #rooms: SqliteCollection;
  /** Kept from the first `count` on, because SQLite counts by reading the whole table. */
  #count: number | undefined;

  constructor(
    readonly kind: ValueKind,
    file: SqliteFile,
    { rooms, onChange }: { rooms?: SqliteCollection; onChange?: OnChange },
  ) {
    this.#file = file;
    this.#table = `${kind}s`;
    this.#sql = SQL[kind];
    this.#onChange = onChange;
    this.#rooms = rooms ?? this;
  }

  load(code: string): Promise<Row | undefined> {
    return this.#file.readFlushed(() => this.rowOf(code), code);
  }

  /** For use within a read or a write. */
  rowOf(code: string): Row | undefined {
    return this.#file.get(`SELECT code AS name, version, data FROM ${this.#table} WHERE code = ?`, code);
  }

  scan(text: string, cursor?: string): Promise<ScanStep> {
    const rows = `SELECT code AS place, code AS name, instr(data, ?1) AS holds FROM ${this.#table} WHERE code > ?2`;
    return this.#file.scan(rows, text, cursor);
  }

  save(write: Write): Promise<boolean> {
    return this.#file.commits.write(
      () => this.#write(write),
      (isSaved) => isSaved && this.#noteSaved(write),
    );
  }

  remove({ code, version, releases }: Removal): Promise<boolean> {
    return this.#delete(code, version, () => {
      for (const claim of releases) this.#file.run(this.#sql.releaseClaim, claim);
    });
  }

  async setAside({ name, version, data }: Row): Promise<void> {
    const isDone = await this.#delete(name, version, () => {
      this.#file.run("INSERT INTO damaged VALUES (?, ?, ?)", this.kind, name, data);
      this.#file.run("DELETE FROM claims WHERE code = ?", name);
    });
    if (isDone) this.#file.logDamage(this.kind, name);
  }

  due(queue: Queue, now: number, limit: number): Promise<string[]> {
    const column = QUEUE_COLUMNS[queue];
    const first = (count: number, order: string): string[] =>
      this.#file
        .all(`SELECT code FROM ${this.#table} WHERE ${column} <= ? ORDER BY ${column} ${order} LIMIT +?`, now, count)
        .map((row) => row.code);
    return this.#file.read(() => {
      const codes = first(limit, "ASC");
      if (codes.length < limit) return codes;
      return [...new Set([...first(Math.floor(limit / 2), "DESC"), ...codes])].slice(0, limit);
    });
  }

  async reschedule(queue: Queue, { code, version }: Versioned, time: number | undefined): Promise<void> {
    const sql = `UPDATE ${this.#table} SET ${QUEUE_COLUMNS[queue]} = ? WHERE code = ? AND version = ?`;
    await this.#file.write(sql, time ?? null, code, version);
  }

  async requeue(lifeMs: number): Promise<void> {
    await this.#file.write(`UPDATE ${this.#table} SET due_at = updated_at + ?1 WHERE due_at > updated_at + ?1`, lifeMs);
  }

  findClaim(claim: string): Promise<string | undefined> {
    return this.#file.read(() => this.#file.get(this.#sql.findClaim, claim)?.code);
  }

  count(): Promise<number> {
    const count = (): number => this.#file.get(`SELECT count(*) AS count FROM ${this.#table}`).count;
    return this.#file.read(() => (this.#count ??= count()));
  }

  /** Runs a write's statements. Every check comes before the first change, since other writes share the commit. */
  #write(write: Write): boolean {
    const { code, version, updatedAt, data, replaces, listing, clockCheckBy } = write;
    const [file, sql] = [this.#file, this.#sql];
    if (write.takes.some((claim) => file.get(sql.findClaim, claim))) return false;
    if (write.rooms?.some((room) => this.#rooms.rowOf(room.code))) return false;

    const values = [version, updatedAt, data, code, replaces || (write.expiryCheckAt ?? 0)];
    if (listing) values.push(Number(listing.isUnfinished));
    if (file.run(replaces ? sql.update : sql.insert, ...values) === 0) return false;

    if (listing?.isSeating) {
      const [first = null, second = null] = listing.players;
      const seat = "UPDATE rooms SET rank = ?, variant = ?, player_1 = ?, player_2 = ? WHERE code = ?";
      file.run(seat, listing.rank, listing.variant ?? null, first, second, code);
    }
    if (clockCheckBy !== undefined) {
      const bringForward = `UPDATE ${this.#table} SET clock_at = ?1 WHERE code = ?2 AND ifnull(clock_at > ?1, TRUE)`;
      file.run(bringForward, clockCheckBy, code);
    }
    for (const claim of write.takes) file.run(sql.takeClaim, claim, code);
    for (const claim of write.releases) file.run(sql.releaseClaim, claim);
    if (write.game) insertGame(file, write.game, data);
    for (const room of write.rooms ?? []) this.#rooms.#write(room);
    return true;
  }

  #noteSaved(write: Write): void {
    this.#noteChange(write.code, write.replaces ? 0 : 1, write);
    for (const room of write.rooms ?? []) this.#rooms.#noteSaved(room);
  }

  /** Deletes a row that is at a version, and then runs more statements. */
  #delete(code: string, version: number | undefined, more: () => void): Promise<boolean> {
    const statements = (): boolean => {
      const isDeleted = this.#file.run(`DELETE FROM ${this.#table} WHERE code = ? AND version = ?`, code, version) > 0;
      if (isDeleted) more();
      return isDeleted;
    };
    return this.#file.commits.write(statements, (isDeleted) => isDeleted && this.#noteChange(code, -1));
  }

  #noteChange(code: string, addedRows: number, write?: Write): void {
    if (this.#count !== undefined) this.#count += addedRows;
    this.#file.commits.noteChange(code);
    this.#onChange?.(code, write);
  }
}
