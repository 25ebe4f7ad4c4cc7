import { createRequire } from "node:module";
import type { Game } from "@tictactoe/shared/rules";
import type { Piscina } from "piscina";
import { Refusal } from "../refusal.js";
import type { Settings } from "../settings.js";
import * as jobs from "./jobs.js";
import { isSolvable } from "./solver.js";

const BUSY_RETRY_MS = 1000;
const IDLE_MS = 60_000;

type Jobs = typeof jobs;

/** Runs searches in worker threads, which start when first needed. 3×3 is answered on the spot, and never queues. */
export class SearchPool {
  readonly #threads: number;
  readonly #mostJobs: number;
  readonly #onCrash: (error: unknown) => void;
  readonly #load = new Int32Array(new SharedArrayBuffer(4));
  #workers: Promise<Piscina> | undefined;
  #isClosed = false;

  constructor({ searchThreads, maxSearches }: Settings, onCrash: (error: unknown) => void) {
    this.#threads = searchThreads;
    this.#mostJobs = maxSearches;
    this.#onCrash = onCrash;
  }

  /** Rejects with the refusal `unavailable` if the queue is full, or the worker dies. */
  run<Name extends keyof Jobs>(name: Name, game: Game): Promise<ReturnType<Jobs[Name]>>;
  async run(name: keyof Jobs, { engine, moves }: Game): Promise<unknown> {
    const job: jobs.Job = { rules: engine.rules, moves, askedAt: Date.now(), threads: this.#threads, load: this.#load };
    // biome-ignore lint/performance/noDynamicNamespaceImportAccess: the workers pick a job by the same name.
    if (isSolvable(engine)) return jobs[name](job);
    // Half of the queue is kept for the computer's own moves.
    if (this.#isClosed || Atomics.load(this.#load, 0) >= this.#mostJobs / (name === "reply" ? 1 : 2)) throw busy();
    Atomics.add(this.#load, 0, 1);
    try {
      this.#workers ??= this.#start();
      return await (await this.#workers).run(job, { name });
    } catch (error) {
      if (!this.#isClosed) this.#onCrash(error);
      throw busy();
    } finally {
      Atomics.sub(this.#load, 0, 1);
    }
  }

  /** Abandons every search. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await (await this.#workers)?.destroy();
  }

  async #start(): Promise<Piscina> {
    const { Piscina } = await import("piscina");
    const filename = createRequire(import.meta.url).resolve("#jobs");
    const size = { minThreads: 0, maxThreads: this.#threads, idleTimeout: IDLE_MS };
    const workers = new Piscina({ filename, ...size, execArgv: [], recordTiming: false });
    // Piscina would leave its queue waiting for a worker that has died. Those jobs fail instead, and are asked for again.
    const abandonQueue = (): void => {
      if (workers.queueSize === 0) return;
      this.#workers = undefined;
      workers.destroy().catch(this.#onCrash);
    };
    return workers.on("error", this.#onCrash).on("workerDestroy", () => queueMicrotask(abandonQueue));
  }
}

function busy(): Refusal {
  return new Refusal("unavailable", "The computer has too much to think about. Try again shortly.", BUSY_RETRY_MS);
}
