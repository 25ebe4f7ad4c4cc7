import type { DatabaseSyncInstance as Database, StatementSyncInstance as Statement } from "@photostructure/sqlite";
import { messageOf } from "@tictactoe/shared/text";
import { StoreFailure } from "../room-store.js";

/** A commit of this many writes shows that the server is busy, and that more will follow closely. */
const BUSY_WRITES = 3;
/** How long the next commit waits for them. */
const GATHER_MS = 2;

interface PendingWrite<Result = unknown> {
  statements(): Result;
  committed?(result: Result): void;
  resolve(result: Result): void;
  reject(failure: StoreFailure): void;
}

/**
 * Gives writes that come together one transaction, so that they succeed or fail together. On a quiet server that is
 * those of one event-loop turn. A busy one gathers for a moment, since a commit costs more than several writes.
 */
export class GroupCommit {
  readonly #db: Database;
  readonly #begin: Statement;
  readonly #commit: Statement;
  #waiting: PendingWrite[] = [];
  #busyUntil = 0;

  constructor(db: Database) {
    this.#db = db;
    this.#begin = db.prepare("BEGIN IMMEDIATE");
    this.#commit = db.prepare("COMMIT");
  }

  /** Resolves with what `statements` returns, once that is committed. `committed` is told first. */
  write<Result>(statements: () => Result, committed?: (result: Result) => void): Promise<Result> {
    if (this.#waiting.length === 0) {
      if (performance.now() < this.#busyUntil) setTimeout(this.flush, GATHER_MS);
      else setImmediate(this.flush);
    }
    return new Promise<Result>((resolve, reject) => this.#waiting.push({ statements, committed, resolve, reject }));
  }

  /** Commits the waiting writes now. */
  readonly flush = (): void => {
    const writes = this.#waiting;
    if (writes.length === 0) return;
    this.#waiting = [];
    try {
      const results = this.#transact(writes);
      for (const [index, write] of writes.entries()) {
        write.committed?.(results[index]);
        write.resolve(results[index]);
      }
    } catch (error) {
      const failure = new StoreFailure(messageOf(error));
      for (const write of writes) write.reject(failure);
    }
    this.#busyUntil = writes.length >= BUSY_WRITES ? performance.now() + GATHER_MS : 0;
  };

  #transact(writes: PendingWrite[]): unknown[] {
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
}
