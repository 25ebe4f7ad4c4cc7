// How a write reaches the disk: a commit that it shares, a flush of the log, and in time a checkpoint.
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import { setImmediate as nextTurn } from "node:timers/promises";
import { promisify } from "node:util";
import { Worker } from "node:worker_threads";
import type { DatabaseSyncInstance as Database, StatementSyncInstance as Statement } from "@photostructure/sqlite";
import { messageOf } from "@tictactoe/shared/text";
import { StoreFailure } from "../../support/errors.js";
import type { Settings } from "../../support/settings.js";
import { MIGRATIONS } from "./schema.js";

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
  /** The latest commit's flush. */
  #flush: Promise<boolean> | undefined;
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

  /** Called by a write, as it commits, to say that it has changed the value with this code. */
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
      this.#flush = this.#log?.flush().catch(this.#fail);
      const isCheckpointDue = await this.#flush;
      for (const [index, write] of writes.entries()) write.resolve(results[index]);
      if (isCheckpointDue) await this.#log?.checkpoint();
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

  readonly #fail = (error: unknown): never => {
    this.#failure = new StoreFailure(`a flush failed: ${messageOf(error)}. Check the disk, and restart the server`);
    throw this.#failure;
  };
}

const fdatasync = promisify(fs.fdatasync);

/**
 * How long the write-ahead log grows. A checkpoint holds up every write for four flushes, and at 1,000 moves a second
 * a log of 16 MiB needed one about every 2 s.
 */
const LOG_BYTES = 64 * 2 ** 20;

/** On macOS a plain `fsync` leaves data in the drive's cache, and `checkpoint_fullfsync` flushes that too. */
export const FLUSHING = "PRAGMA synchronous = NORMAL; PRAGMA checkpoint_fullfsync = ON";

/** A write that changes nothing. */
export const REWRITE_HEADER = `PRAGMA user_version = ${MIGRATIONS.length}`;

/**
 * Moves the log's pages into the file. The next write then starts the log again, cuts it to `LOG_BYTES` and flushes its
 * header, so that write is made here too.
 */
export const CHECKPOINT = `PRAGMA journal_size_limit = ${LOG_BYTES}; PRAGMA wal_checkpoint(PASSIVE); ${REWRITE_HEADER}`;

/** Flushes and checkpoints a file's `-wal` off the main thread. SQLite itself would do both inside a commit. */
export class WriteAheadLog {
  readonly #file: string;
  readonly #sync: Settings["sync"];
  /** Closing any descriptor of a file drops this process's locks on it, but SQLite holds none on this one. */
  readonly #descriptor: number;
  #thread: Worker | undefined;
  /** Starting the thread takes far longer than a checkpoint, so writes go on until it says that it is ready. */
  #isReady = false;

  /** A connection must have the file open until `close`, or SQLite would delete the log and make another. */
  constructor(file: string, sync: Settings["sync"]) {
    this.#file = file;
    this.#sync = sync;
    this.#descriptor = fs.openSync(`${file}-wal`, "r+");
  }

  /** Puts every commit so far on the disk, unless `sync` is `normal`. Resolves with whether a checkpoint is due. */
  async flush(): Promise<boolean> {
    const { size, nlink } = fs.fstatSync(this.#descriptor);
    if (nlink === 0) throw new Error(`${this.#file}-wal has been deleted`);
    if (this.#sync === "full") await fdatasync(this.#descriptor);
    if (size <= LOG_BYTES) return false;
    // If the thread cannot start, the log stays whole, and the next flush tries again.
    if (!this.#thread) this.#startThread().catch(() => {});
    return this.#isReady;
  }

  /** Nothing may be written until it settles. */
  async checkpoint(): Promise<void> {
    if (!this.#thread) return;
    this.#thread.postMessage(`${FLUSHING}; ${CHECKPOINT}`);
    await once(this.#thread, "message").catch(() => {});
  }

  close(): void {
    void this.#thread?.terminate();
    fs.closeSync(this.#descriptor);
  }

  async #startThread(): Promise<void> {
    const program = createRequire(import.meta.url).resolve("@tictactoe/server/checkpoint");
    this.#thread = new Worker(program, { workerData: this.#file, execArgv: [] }).on("error", () => {
      this.#thread = undefined;
      this.#isReady = false;
    });
    await once(this.#thread, "message");
    this.#isReady = true;
  }
}
