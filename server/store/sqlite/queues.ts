import type { DatabaseSyncInstance as Database } from "@photostructure/sqlite";
import type { Queue } from "../room-store.js";
import { prepareAll, type Statements } from "./statements.js";

const queueSql = (table: string, column: string) => ({
  earliest: `SELECT code FROM ${table} WHERE ${column} <= ? ORDER BY ${column} LIMIT +?`,
  latest: `SELECT code FROM ${table} WHERE ${column} <= ? ORDER BY ${column} DESC LIMIT +?`,
  reschedule: `UPDATE ${table} SET ${column} = ? WHERE code = ? AND version = ?`,
});

const tableSql = (table: string) => ({
  checkClockBy: `UPDATE ${table} SET clock_at = ?1 WHERE code = ?2 AND ifnull(clock_at > ?1, TRUE)`,
  requeue: `UPDATE ${table} SET due_at = updated_at + ?1 WHERE due_at > updated_at + ?1`,
});

/** The statements on the clock queue and the expiry queue of one table. */
export class Queues {
  readonly #sql: Statements<ReturnType<typeof tableSql>>;
  readonly #queues: Record<Queue, Statements<ReturnType<typeof queueSql>>>;

  constructor(db: Database, table: "rooms" | "tournaments") {
    this.#sql = prepareAll(db, tableSql(table));
    const queue = (column: string) => prepareAll(db, queueSql(table, column));
    this.#queues = { clock: queue("clock_at"), expiry: queue("due_at") };
  }

  due(queue: Queue, now: number, limit: number): string[] {
    const { earliest, latest } = this.#queues[queue];
    const codes: string[] = earliest.all(now, limit).map((row) => row.code);
    if (codes.length < limit) return codes;
    const lastDue: string[] = latest.all(now, Math.floor(limit / 2)).map((row) => row.code);
    return [...new Set([...lastDue, ...codes])].slice(0, limit);
  }

  reschedule(queue: Queue, { code, version }: { code: string; version: number }, time: number | undefined): void {
    this.#queues[queue].reschedule.run(time ?? null, code, version);
  }

  /** Puts a row in the clock queue at a time, unless it is there at an earlier one. */
  checkClockBy(code: string, time: number): void {
    this.#sql.checkClockBy.run(time, code);
  }

  /** Brings each row's place in the expiry queue forward to `lifeMs` after its last change. */
  requeue(lifeMs: number): void {
    this.#sql.requeue.run(lifeMs);
  }
}
