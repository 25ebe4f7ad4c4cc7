import { setImmediate as nextTurn } from "node:timers/promises";
import type { DatabaseSyncInstance as Database, StatementSyncInstance as Statement } from "@photostructure/sqlite";
import { messageOf } from "@tictactoe/shared/text";
import { StoreFailure } from "../room-store.js";
import type { WriteAheadLog } from "./write-ahead-log.js";

interface PendingWrite<Result = unknown> {
  statements(): Result;
  committed?(result: Result): void;
  resolve(result: Result): void;
  reject(failure: StoreFailure): void;
}

/** Commits and flushes writes. One flush is in flight at a time, and the writes that come meanwhile share the next. */
export class GroupCommit {
  readonly #db: Database;
  readonly #log: WriteAheadLog | undefined;
  readonly #begin: Statement;
  readonly #commit: Statement;
  /** The codes of the values that the latest commit changed. */
  readonly #changed = new Set<string>();
  #waiting: PendingWrite[] = [];
  /** Set from the first write that waits until its commit, flush and any checkpoint are over. */
  #round: Promise<void> | undefined;
  #flush: Promise<unknown> | undefined;
  /** After a failed flush the system may have dropped the pages, and yet report the next flush as a success. */
  #failure: StoreFailure | undefined;

  /** A database in memory has no log. */
  constructor(db: Database, log: WriteAheadLog | undefined) {
    this.#db = db;
    this.#log = log;
    this.#begin = db.prepare("BEGIN IMMEDIATE");
    this.#commit = db.prepare("COMMIT");
  }

  /** Resolves with what `statements` returns, once that is flushed. `committed` is told as soon as reads can see it. */
  write<Result>(statements: () => Result, committed?: (result: Result) => void): Promise<Result> {
    this.#round ??= this.#runRound();
    return new Promise<Result>((resolve, reject) => this.#waiting.push({ statements, committed, resolve, reject }));
  }

  /** Called by a write, as it runs or commits, to say that it changes the value with this code. */
  noteChange(code: string): void {
    this.#changed.add(code);
  }

  /** Resolves once all that a read can see now is flushed; given a code, all that it can see of that value. */
  async flushed(code?: string): Promise<void> {
    if (code === undefined || this.#changed.has(code)) await this.#flush;
    if (this.#failure) throw this.#failure;
  }

  /** Resolves when the current round is over, and before the next commits. */
  async betweenCommits(): Promise<void> {
    await this.#round;
  }

  /** Resolves when every write has been answered. */
  async drain(): Promise<void> {
    while (this.#round) await this.#round;
  }

  async #runRound(): Promise<void> {
    await nextTurn();
    const writes = this.#waiting;
    this.#waiting = [];
    this.#changed.clear();
    try {
      const results = this.#transact(writes);
      for (const [index, write] of writes.entries()) write.committed?.(results[index]);
      const isCheckpointDue = await this.#flushLog();
      for (const [index, write] of writes.entries()) write.resolve(results[index]);
      // A checkpoint that fails leaves the log whole, and the next commit tries again.
      if (isCheckpointDue) await this.#log?.checkpoint().catch(() => {});
    } catch (error) {
      const failure = new StoreFailure(messageOf(error));
      for (const write of writes) write.reject(failure);
    }
    this.#round = this.#waiting.length > 0 ? this.#runRound() : undefined;
  }

  #transact(writes: PendingWrite[]): unknown[] {
    if (this.#failure) throw this.#failure;
    try {
      this.#begin.run();
      const results = writes.map((write) => write.statements());
      this.#commit.run();
      return results;
    } catch (error) {
      // After some errors, a full disk among them, SQLite has rolled back already.
      if (this.#db.isTransaction) this.#db.exec("ROLLBACK");
      throw error;
    }
  }

  async #flushLog(): Promise<boolean | undefined> {
    const flush = this.#log?.flush().catch((error) => {
      this.#failure = new StoreFailure(`a flush failed: ${messageOf(error)}. Check the disk, and restart the server`);
      throw this.#failure;
    });
    this.#flush = flush;
    try {
      return await flush;
    } finally {
      this.#flush = undefined;
    }
  }
}
