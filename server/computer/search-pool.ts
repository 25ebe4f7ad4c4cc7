import { createRequire } from "node:module";
import type { Level } from "@tictactoe/shared/protocol";
import { type Pair, type RulesEngine, rulesKey } from "@tictactoe/shared/rules";
import type { Piscina } from "piscina";
import { Refusal } from "../support/errors.js";
import { Account, AccountGroup, FairQueue } from "../support/fair-queue.js";
import type { Settings } from "../support/settings.js";
import * as jobs from "./jobs.js";
import { isSolvable } from "./solver.js";

const BUSY_RETRY_MS = 1000;
const IDLE_MS = 60_000;
const MOST_ANSWERS = 256;

type Jobs = typeof jobs;
type Limits = Pick<Settings, "searchThreads" | "maxSearches">;

interface Search {
  readonly owner: Owner;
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
  readonly #limits: Limits;
  readonly #onCrash: (error: unknown) => void;
  readonly #queue = new SearchQueue<Search>();
  /** The searches that are running, each with the `parts` that its worker reads. */
  readonly #running = new Map<Search, Int32Array>();
  /** The latest reviews and verdicts, found or still awaited. They depend only on the rules and the moves. */
  readonly #answers = new Map<string, Promise<unknown>>();
  #workers: Promise<Piscina> | undefined;
  #isClosed = false;

  constructor(limits: Limits, onCrash: (error: unknown) => void) {
    this.#limits = limits;
    this.#onCrash = onCrash;
  }

  /** Rejects with the refusal `unavailable` if a full queue has no place for the search, or the worker dies. */
  run<Name extends keyof Jobs>(
    name: Name,
    engine: RulesEngine,
    moves: readonly Pair[],
    owner: Owner,
    level?: Level,
  ): Promise<ReturnType<Jobs[Name]>>;
  async run(name: keyof Jobs, engine: RulesEngine, moves: readonly Pair[], owner: Owner, level?: Level) {
    const job = { rules: engine.rules, moves, level, askedAt: Date.now(), threads: this.#limits.searchThreads };
    // biome-ignore lint/performance/noDynamicNamespaceImportAccess: the workers pick a job by the same name.
    if (isSolvable(engine)) return jobs[name]({ ...job, parts: Int32Array.of(1) });
    const search = (): Promise<unknown> =>
      new Promise((resolve, reject) => {
        if (this.#isClosed || !this.#makePlace(name, owner)) throw busy();
        this.#queue.add({ name, job, owner, resolve, reject });
        this.#shareThreads();
      });
    if (name !== "review" && name !== "judge") return search();
    return this.#once(`${name} ${rulesKey(engine.rules)} ${moves.join(" ")}`, search);
  }

  /** Abandons every search. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const search of this.#queue.waiting) this.#turnAway(search);
    await (await this.#workers)?.destroy();
  }

  #once(key: string, search: () => Promise<unknown>): Promise<unknown> {
    const answer = this.#answers.get(key) ?? search();
    answer.catch(() => this.#answers.delete(key));
    this.#answers.delete(key);
    this.#answers.set(key, answer);
    const [oldest] = this.#answers.keys();
    if (oldest && this.#answers.size > MOST_ANSWERS) this.#answers.delete(oldest);
    return answer;
  }

  /** Whether a new search may join. Past the limit it may only if a waiting one is due less, which may lose its place. */
  #makePlace(name: keyof Jobs, owner: Owner): boolean {
    // Half of the queue is kept for the computer's own moves.
    if (this.#queue.size < this.#limits.maxSearches / (name === "reply" ? 1 : 2)) return true;
    const other = this.#queue.lessDeservingThan(owner);
    if (other && this.#queue.size >= this.#limits.maxSearches) this.#turnAway(other);
    return other !== undefined;
  }

  #turnAway(search: Search): void {
    this.#queue.remove(search, 0);
    search.reject(busy());
  }

  /** Gives each free thread a search, and tells the running ones what they are now due. */
  #shareThreads(): void {
    while (this.#running.size < this.#limits.searchThreads) {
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
    const size = { minThreads: 0, maxThreads: this.#limits.searchThreads, idleTimeout: IDLE_MS };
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

/** Whose share of the pool a search comes out of. */
export interface Owner {
  /** Missing for a search that the player did not ask for on this node. All those share as one address. */
  readonly address: string | undefined;
  readonly playerId: string;
}

/** The searches that are running or waiting. The pool is split between addresses, their players, and their searches. */
export class SearchQueue<Search extends { readonly owner: Owner }> {
  size = 0;
  readonly waiting = new Set<Search>();
  readonly #order = new FairQueue<Search>();
  /** How many searches each player has, by address. Whoever has none is left out. */
  readonly #counts = new Map<Owner["address"], Map<string, number>>();
  /** The time that each address and each of its players has used, for as long as they have a search or a debt. */
  readonly #shares = new Map<
    Owner["address"],
    { group: AccountGroup<Search>; accounts: Map<string, Account<Search>> }
  >();

  /** Each of an owner's searches is due one part in this many of the pool, counting `extra` that are not added yet. */
  partsFor({ address, playerId }: Owner, extra = 0): number {
    const players = this.#counts.get(address);
    const searches = players?.get(playerId) ?? 0;
    return (this.#counts.size + (players ? 0 : 1)) * ((players?.size ?? 0) + (searches ? 0 : 1)) * (searches + extra);
  }

  /** The newest of the waiting searches that are due least, if that is less than a new one of this owner's would be. */
  lessDeservingThan(owner: Owner): Search | undefined {
    let most = this.partsFor(owner, 1) + 1;
    let found: Search | undefined;
    for (const search of this.waiting) {
      const parts = this.partsFor(search.owner);
      if (parts < most) continue;
      most = parts;
      found = search;
    }
    return found;
  }

  add(search: Search): void {
    this.#count(search.owner, 1);
    this.waiting.add(search);
    this.#order.add(this.#accountOf(search.owner), search);
  }

  /** Takes the waiting search whose owner has had least time. It counts as running until it is removed. */
  startNext(): Search | undefined {
    for (let next = this.#order.take(); next; next = this.#order.take()) {
      // One that was removed while it waited is still in the order.
      if (this.waiting.delete(next.item)) return next.item;
    }
    return undefined;
  }

  /** Removes a search that has ended or been turned away, and charges its owner for the time that it ran. */
  remove(search: Search, ranMs: number): void {
    this.#accountOf(search.owner).charge(ranMs);
    this.#count(search.owner, -1);
    this.waiting.delete(search);
    this.#dropIdleShares();
  }

  #count({ address, playerId }: Owner, added: number): void {
    const players = this.#counts.get(address) ?? new Map<string, number>();
    this.#counts.set(address, players.set(playerId, (players.get(playerId) ?? 0) + added));
    if (players.get(playerId) === 0) players.delete(playerId);
    if (players.size === 0) this.#counts.delete(address);
    this.size += added;
  }

  #accountOf({ address, playerId }: Owner): Account<Search> {
    const share = this.#shares.get(address) ?? { group: new AccountGroup<Search>(), accounts: new Map() };
    const account = share.accounts.get(playerId) ?? new Account(share.group);
    this.#shares.set(address, share);
    share.accounts.set(playerId, account);
    return account;
  }

  /** Drops those who have no search and no debt. Once the pool is idle, nobody has a debt. */
  #dropIdleShares(): void {
    if (this.size === 0) this.#shares.clear();
    for (const [address, { group, accounts }] of this.#shares) {
      const players = this.#counts.get(address);
      if (!players && !this.#order.isInDebt(group)) this.#shares.delete(address);
      for (const [id, account] of accounts)
        if (!players?.has(id) && !group.accounts.isInDebt(account)) accounts.delete(id);
    }
  }
}
