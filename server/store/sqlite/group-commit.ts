import type { DatabaseSyncInstance as Database, StatementSyncInstance as Statement } from "@photostructure/sqlite";
import { messageOf } from "@tictactoe/shared/text";
import { StoreFailure } from "../room-store.js";

interface Write {
  /** Runs the statements, inside the transaction. */
  run(): void;
  resolve(): void;
  reject(failure: StoreFailure): void;
}

/** Gives all the writes of one event-loop turn one transaction. They succeed or fail together. */
export class GroupCommit {
  readonly #db: Database;
  readonly #begin: Statement;
  readonly #commit: Statement;
  #waiting: Write[] = [];

  constructor(db: Database) {
    this.#db = db;
    this.#begin = db.prepare("BEGIN IMMEDIATE");
    this.#commit = db.prepare("COMMIT");
  }

  /** Resolves with what `statements` returns, once that is committed. */
  write<Result>(statements: () => Result): Promise<Result> {
    if (this.#waiting.length === 0) setImmediate(() => this.flush());
    return new Promise((resolve, reject) => {
      let result: Result;
      const run = (): void => {
        result = statements();
      };
      this.#waiting.push({ run, resolve: () => resolve(result), reject });
    });
  }

  /** Commits the waiting writes now. */
  flush(): void {
    const writes = this.#waiting;
    if (writes.length === 0) return;
    this.#waiting = [];
    try {
      this.#transact(writes);
    } catch (error) {
      const failure = new StoreFailure(messageOf(error));
      for (const write of writes) write.reject(failure);
      return;
    }
    for (const write of writes) write.resolve();
  }

  #transact(writes: Write[]): void {
    try {
      this.#begin.run();
      for (const write of writes) write.run();
      this.#commit.run();
    } catch (error) {
      // After some errors, a full disk among them, SQLite has rolled back already.
      if (this.#db.isTransaction) this.#db.exec("ROLLBACK");
      throw error;
    }
  }
}
