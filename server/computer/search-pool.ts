import { createRequire } from "node:module";
import type { RulesEngine } from "@tictactoe/shared/rules";
import type { Piscina } from "piscina";
import { Refusal } from "../support/refusal.js";
import type { Settings } from "../support/settings.js";
import * as jobs from "./jobs.js";
import { type Owned, type Owner, SearchQueue } from "./search-queue.js";
import { isSolvable } from "./solver.js";

const BUSY_RETRY_MS = 1000;
const IDLE_MS = 60_000;

type Jobs = typeof jobs;

interface Search extends Owned {
  readonly name: keyof Jobs;
  readonly job: Omit<jobs.Job, "parts">;
  resolve(result: unknown): void;
  reject(refusal: Refusal): void;
}

/**
 * Runs searches in worker threads, which start when first needed. Their time is shared between addresses, and between
 * an address's players. 3×3 is answered on the spot, and never queues.
 */
export class SearchPool {
  readonly #threads: number;
  readonly #mostJobs: number;
  readonly #onCrash: (error: unknown) => void;
  readonly #queue = new SearchQueue<Search>();
  /** The searches that are running, each with the `parts` that its worker reads. */
  readonly #running = new Map<Search, Int32Array>();
  #workers: Promise<Piscina> | undefined;
  #isClosed = false;

  constructor({ searchThreads, maxSearches }: Settings, onCrash: (error: unknown) => void) {
    this.#threads = searchThreads;
    this.#mostJobs = maxSearches;
    this.#onCrash = onCrash;
  }

  /** Rejects with the refusal `unavailable` if a full queue has no place for the search, or the worker dies. */
  run<Name extends keyof Jobs>(
    name: Name,
    engine: RulesEngine,
    movesJson: string,
    owner: Owner,
  ): Promise<ReturnType<Jobs[Name]>>;
  async run(name: keyof Jobs, engine: RulesEngine, movesJson: string, owner: Owner): Promise<unknown> {
    const job = { rules: engine.rules, movesJson, askedAt: Date.now(), threads: this.#threads };
    // biome-ignore lint/performance/noDynamicNamespaceImportAccess: the workers pick a job by the same name.
    if (isSolvable(engine)) return jobs[name]({ ...job, parts: Int32Array.of(1) });
    if (this.#isClosed || !this.#makePlace(name, owner)) throw busy();
    return new Promise((resolve, reject) => {
      this.#queue.add({ name, job, owner, resolve, reject });
      this.#shareThreads();
    });
  }

  /** Abandons every search. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const search of this.#queue.waiting) this.#turnAway(search);
    await (await this.#workers)?.destroy();
  }

  /** Whether a new search may join. Past the limit it may only if a waiting one is due less, which may lose its place. */
  #makePlace(name: keyof Jobs, owner: Owner): boolean {
    // Half of the queue is kept for the computer's own moves.
    if (this.#queue.size < this.#mostJobs / (name === "reply" ? 1 : 2)) return true;
    const other = this.#queue.lessDeservingThan(owner);
    if (other && this.#queue.size >= this.#mostJobs) this.#turnAway(other);
    return other !== undefined;
  }

  #turnAway(search: Search): void {
    this.#queue.remove(search, 0);
    search.reject(busy());
  }

  /** Gives each free thread a search, and tells the running ones what they are now due. */
  #shareThreads(): void {
    while (this.#running.size < this.#threads) {
      const search = this.#queue.startNext();
      if (!search) break;
      void this.#runInWorker(search);
    }
    for (const [{ owner }, parts] of this.#running) Atomics.store(parts, 0, this.#queue.partsFor(owner));
  }

  async #runInWorker(search: Search): Promise<void> {
    const parts = new Int32Array(new SharedArrayBuffer(4));
    const startedAt = performance.now();
    this.#running.set(search, parts);
    try {
      this.#workers ??= this.#start();
      search.resolve(await (await this.#workers).run({ ...search.job, parts }, { name: search.name }));
    } catch (error) {
      if (!this.#isClosed) this.#onCrash(error);
      search.reject(busy());
    }
    this.#running.delete(search);
    this.#queue.remove(search, performance.now() - startedAt);
    this.#shareThreads();
  }

  async #start(): Promise<Piscina> {
    const { Piscina } = await import("piscina");
    const filename = createRequire(import.meta.url).resolve("@tictactoe/server/jobs");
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
