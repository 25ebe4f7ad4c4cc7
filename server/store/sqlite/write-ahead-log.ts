import fs from "node:fs";
import { createRequire } from "node:module";
import { promisify } from "node:util";
import type { Piscina } from "piscina";
import type { Settings } from "../../support/settings.js";
import { LOG_BYTES } from "./checkpoint.js";

const fdatasync = promisify(fs.fdatasync);

/** How long the thread that checkpoints is kept while it has nothing to do. */
const IDLE_MS = 60_000;

/** Flushes and checkpoints a file's `-wal` off the main thread. SQLite itself would do both inside a commit. */
export class WriteAheadLog {
  readonly #file: string;
  readonly #sync: Settings["sync"];
  /** Closing any descriptor of a file drops this process's locks on it, but SQLite holds none on this one. */
  readonly #descriptor: number;
  #worker: Piscina | undefined;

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
    return size > LOG_BYTES;
  }

  /** Nothing may be written until it settles. */
  async checkpoint(): Promise<void> {
    this.#worker ??= new (await import("piscina")).Piscina({
      filename: createRequire(import.meta.url).resolve("@tictactoe/server/checkpoint"),
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: IDLE_MS,
      execArgv: [],
      recordTiming: false,
    });
    await this.#worker.run(this.#file, { name: "checkpoint" });
  }

  close(): void {
    void this.#worker?.destroy();
    fs.closeSync(this.#descriptor);
  }
}
