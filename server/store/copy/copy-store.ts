import { setImmediate as hearSignals } from "node:timers/promises";
import { messageOf } from "@tictactoe/shared/text";
import type { Settings } from "../../support/settings.js";
import { StartupError, withoutFlags } from "../../support/startup-error.js";
import { parseStore, type StoreLocation } from "../store-location.js";
import { toStored } from "../stored-room.js";
import { toStoredTournament } from "../stored-tournament.js";
import { type Entry, KINDS, type Kind, type Source, type Target } from "./entries.js";
import { openRedisSource } from "./redis-source.js";
import { openRedisTarget } from "./redis-target.js";
import { openSqliteSource } from "./sqlite-source.js";
import { openSqliteTarget } from "./sqlite-target.js";

/** Whether a Redis must be durable to take a copy, and how the caller follows the copy and stops it. */
export interface CopyOptions extends Pick<Settings, "sync"> {
  readonly signal: AbortSignal;
  /** Called after each batch. */
  progress(step: "Copying" | "Checking", kind: Kind, done: number, total: number): void;
  /** Called for each entry that cannot be read, and so is not copied. */
  damaged(kind: Kind, name: string): void;
}

/** What a copy did. The stores' names hold no secret. */
interface CopyResult {
  readonly from: string;
  readonly to: string;
  readonly copied: ReadonlyMap<Kind, number>;
  /** How many damaged entries were not copied, with those that a server had set aside. */
  readonly damaged: number;
}

/** Copies a whole store into an empty one, and checks the copy. Until that is done, servers refuse the target. */
export async function copyStore(from: string, to: string, options: CopyOptions): Promise<CopyResult> {
  const [fromPlace, toPlace] = [locate(from, "FROM"), locate(to, "TO")];
  const source = await openSource(fromPlace);
  try {
    const counts = { room: 0, tournament: 0, game: 0, totals: 0 };
    for (const kind of KINDS) counts[kind] = await using(source.name, () => source.count(kind));
    options.signal.throwIfAborted();
    const target = await openTarget(toPlace, options.sync).catch((error) =>
      Promise.reject(withoutFlags(error, { "--store": "TO" })),
    );
    try {
      return await new Copy(source, target, counts, options).run();
    } catch (error) {
      throw new Error(`${messageOf(error)} ${target.unfinished}`);
    } finally {
      target.contents.close();
    }
  } finally {
    source.close();
  }
}

class Copy {
  readonly #source: Source;
  readonly #target: Target;
  readonly #counts: Record<Kind, number>;
  readonly #options: CopyOptions;

  constructor(source: Source, target: Target, counts: Record<Kind, number>, options: CopyOptions) {
    this.#source = source;
    this.#target = target;
    this.#counts = counts;
    this.#options = options;
  }

  async run(): Promise<CopyResult> {
    const [source, target] = [this.#source, this.#target];
    const [from, to] = [source.name, target.contents.name];
    const copied = new Map(KINDS.map((kind) => [kind, 0]));
    let damaged = await using(from, () => source.countSetAside());
    for await (const { kind, entries, unreadable } of this.#batches("Copying")) {
      for (const name of unreadable) this.#options.damaged(kind, name);
      await using(to, () => target.write(entries));
      copied.set(kind, (copied.get(kind) ?? 0) + entries.length);
      damaged += unreadable.length;
    }
    // A second pass also finds what the target has evicted since, and what has changed in the source.
    for await (const { kind, entries } of this.#batches("Checking")) await this.#check(kind, entries);
    const uptime = await using(from, () => source.uptime());
    for (const store of [source, target.contents]) await using(store.name, async () => store.requireUnused?.());
    await using(to, () => target.finish(uptime));
    return { from, to, copied, damaged };
  }

  async #check(kind: Kind, entries: Entry[]): Promise<void> {
    const { contents } = this.#target;
    const names = entries.map(({ name }) => name);
    const written = await using(contents.name, () => contents.read(kind, names));
    for (const [at, entry] of entries.entries()) {
      const found = written[at];
      if (typeof found === "object" && textOf(found) === textOf(entry)) continue;
      throw new Error(
        `The check failed at ${kind} ${entry.name}: the source has changed, or the target has not kept what it was sent.`,
      );
    }
  }

  /** Reads the whole source. */
  async *#batches(step: "Copying" | "Checking"): AsyncIterable<{ kind: Kind; entries: Entry[]; unreadable: string[] }> {
    const { signal, progress } = this.#options;
    try {
      for (const kind of KINDS) {
        const total = this.#counts[kind];
        let done = 0;
        for await (const names of this.#source.names(kind)) {
          const found = await this.#source.read(kind, names);
          const entries = found.filter((each) => typeof each === "object");
          yield { kind, entries, unreadable: names.filter((_, at) => found[at] === "damaged") };
          done += names.length;
          if (done < total) progress(step, kind, done, total);
          await hearSignals();
          signal.throwIfAborted();
        }
        if (total > 0) progress(step, kind, total, total);
      }
    } catch (error) {
      throw signal.aborted ? signal.reason : failureOf(this.#source.name, error);
    }
  }
}

function textOf(entry: Entry): string {
  if (entry.kind === "totals") return JSON.stringify(entry.totals);
  return entry.kind === "tournament" ? toStoredTournament(entry.tournament) : toStored(entry.room);
}

function locate(text: string, subject: string): StoreLocation {
  const location = parseStore(text, subject, "a SQLite file, or a redis:// or rediss:// URL");
  if (location.kind === "memory")
    throw new Error(`${subject} cannot be :memory:, which lasts only as long as a server.`);
  return location;
}

function openSource({ kind, store }: StoreLocation): Promise<Source> {
  return kind === "redis" ? openRedisSource(store) : using(store, async () => openSqliteSource(store));
}

function openTarget({ kind, store }: StoreLocation, sync: Settings["sync"]): Promise<Target> {
  return kind === "redis" ? openRedisTarget(store, sync) : using(store, () => openSqliteTarget(store));
}

/** Runs a task on a store, and names that store if it fails. */
function using<Result>(store: string, task: () => Promise<Result>): Promise<Result> {
  return task().catch((error) => Promise.reject(failureOf(store, error)));
}

function failureOf(store: string, error: unknown): Error {
  return error instanceof StartupError ? error : new Error(`Cannot use ${store} (${messageOf(error)}).`);
}
