// Copies a whole store into an empty one, through the tables of both. Indexes are not carried: the target builds its own.

import { messageOf } from "@tictactoe/shared/text";
import { humansIn } from "../rooms/room.js";
import { archivedGame, decodeGame, decodeRoom, encodeRoom, roomWrite } from "../rooms/stored.js";
import { parseStore, type StoreLocation } from "../store/open-store.js";
import { totalsIn, walk } from "../store/reader.js";
import { openRedisSource, openRedisTarget } from "../store/redis/copying.js";
import { openSqliteSource, openSqliteTarget } from "../store/sqlite/copying.js";
import type { Source, Target } from "../store/stopped-store.js";
import type { Collection, Row, RowKind, Table, Tables, Write } from "../store/store.js";
import { StartupError, withoutFlags } from "../support/errors.js";
import type { Settings } from "../support/settings.js";
import { forAll } from "../support/tasks.js";
import { decodeTournament, tournamentWrite } from "../tournaments/stored.js";

/** With these, a copied value is due for every check at once, so the first server plans those by its own settings. */
const LONG_AGO = { now: 0, gameTime: 0 };
const NO_LIFE = { idleSeconds: 0, abandonedSeconds: 0, keepGamesDays: 0 };

/** A row that has been read. `text` is what it holds, in a form that is the same for every store. */
interface Entry {
  readonly text: string;
  addTo(tables: Tables): Promise<unknown>;
}

/** How each kind of row is copied, in the order of copying. `read` gives nothing for a damaged row. */
const KINDS: Record<RowKind, { table: keyof Tables; read(row: Row): Entry | undefined }> = {
  room: {
    table: "rooms",
    read(row) {
      const room = decodeRoom(row);
      const write = room && { ...roomWrite(undefined, room, LONG_AGO, NO_LIFE), startsTurn: false, game: undefined };
      return write && { text: write.data, addTo: ({ rooms }) => add(rooms, write) };
    },
  },
  tournament: {
    table: "tournaments",
    read(row) {
      const tournament = decodeTournament(row);
      const write = tournament && tournamentWrite(undefined, { tournament, rooms: [] }, LONG_AGO, NO_LIFE);
      return write && { text: write.data, addTo: ({ tournaments }) => add(tournaments, write) };
    },
  },
  game: {
    table: "games",
    read(row) {
      const room = decodeGame(row);
      if (!room) return undefined;
      const text = encodeRoom(room);
      // Totals are copied as they are, since they also count games that have been pruned.
      const game = { ...archivedGame(room), players: humansIn(room).map((id) => ({ id })) };
      return { text, addTo: ({ games }) => games.add(game, text) };
    },
  },
  totals: {
    table: "totals",
    read(row) {
      const counts = totalsIn(row);
      return counts && { text: JSON.stringify(counts), addTo: ({ totals }) => totals.set(row.name, counts) };
    },
  },
};

/** Two values may have the same claim, if the source lost its record of that. The first to be copied keeps it. */
async function add(collection: Collection, write: Write): Promise<void> {
  if (!(await collection.save(write))) await collection.save({ ...write, takes: [] });
}

/** Whether a Redis must be durable to take a copy, and how the caller follows the copy and stops it. */
export interface CopyOptions extends Pick<Settings, "sync"> {
  readonly signal: AbortSignal;
  /** Called after each batch. */
  progress(step: "Copying" | "Checking", kind: RowKind, done: number, total: number): void;
  /** Called for each row that cannot be read, and so is not copied. */
  damaged(kind: RowKind, name: string): void;
}

/** What a copy did. The stores' names hold no secret. */
interface CopyResult {
  readonly from: string;
  readonly to: string;
  readonly copied: Record<RowKind, number>;
  /** How many damaged rows were not copied, with those that a server had set aside. */
  readonly damaged: number;
}

/** Copies a store, and checks the copy. Until that is done, servers refuse the target. */
export async function copyStore(from: string, to: string, options: CopyOptions): Promise<CopyResult> {
  const [fromPlace, toPlace] = [locate(from, "FROM"), locate(to, "TO")];
  const source = await (fromPlace.kind === "redis"
    ? openRedisSource(fromPlace.store)
    : using(fromPlace.store, async () => openSqliteSource(fromPlace.store)));
  try {
    const counts = await using(source.name, () => countRows(source, options.signal));
    const opening =
      toPlace.kind === "redis"
        ? openRedisTarget(toPlace.store, options.sync)
        : using(toPlace.store, () => openSqliteTarget(toPlace.store));
    const target = await opening.catch((error) => Promise.reject(withoutFlags(error, { "--store": "TO" })));
    try {
      return await copyRows(source, target, counts, options);
    } catch (error) {
      throw new Error(`${messageOf(error)} ${target.unfinished}`);
    } finally {
      target.close();
    }
  } finally {
    source.close();
  }
}

async function countRows(source: Source, signal: AbortSignal): Promise<Record<RowKind, number>> {
  const counts = { room: 0, tournament: 0, game: 0, totals: 0 };
  for (const table of source.tables) {
    for await (const names of walk(table)) {
      counts[table.kind] += names.length;
      if (signal.aborted) throw new StartupError(messageOf(signal.reason));
    }
  }
  return counts;
}

async function copyRows(
  source: Source,
  target: Target,
  counts: Record<RowKind, number>,
  options: CopyOptions,
): Promise<CopyResult> {
  const eachBatch = async (step: "Copying" | "Checking", task: (kind: RowKind, batch: Batch) => Promise<void>) => {
    for (const table of source.tables) {
      const total = counts[table.kind];
      let done = 0;
      for await (const batch of batchesIn(source, table)) {
        await task(table.kind, batch);
        done += batch.length;
        if (done < total) options.progress(step, table.kind, done, total);
        options.signal.throwIfAborted();
      }
      if (total > 0) options.progress(step, table.kind, total, total);
    }
  };

  const copied = { room: 0, tournament: 0, game: 0, totals: 0 };
  let damaged = await using(source.name, () => source.countSetAside());
  await eachBatch("Copying", async (kind, batch) => {
    for (const { name, entry } of batch) {
      if (entry) copied[kind]++;
      else options.damaged(kind, name);
      if (!entry) damaged++;
    }
    await using(target.name, () => forAll(batch, async ({ entry }) => entry?.addTo(target.tables)));
  });

  // A second pass also finds what the target has evicted since, and what has changed in the source.
  await eachBatch("Checking", (kind, batch) =>
    forAll(batch, async ({ name, entry }) => {
      const written = entry && (await using(target.name, () => entryIn(target.tables[KINDS[kind].table], name)));
      if (written?.text === entry?.text) return;
      throw new Error(
        `The check failed at ${kind} ${name}: the source has changed, or the target has not kept what it was sent.`,
      );
    }),
  );
  const uptime = await using(source.name, () => source.uptime());
  for (const store of [source, target]) await using(store.name, async () => store.requireUnused?.());
  await using(target.name, () => target.finish(uptime));
  return { from: source.name, to: target.name, copied, damaged };
}

/** Some rows, each with no entry if it cannot be read. */
type Batch = readonly { name: string; entry: Entry | undefined }[];

async function* batchesIn(source: Source, table: Table): AsyncIterable<Batch> {
  try {
    for await (const names of source.names(table)) {
      yield await Promise.all(names.map(async (name) => ({ name, entry: await entryIn(table, name) })));
    }
  } catch (error) {
    throw failureOf(source.name, error);
  }
}

async function entryIn(table: Table, name: string): Promise<Entry | undefined> {
  const row = await table.load(name);
  return row && KINDS[table.kind].read(row);
}

function locate(text: string, subject: string): StoreLocation {
  const location = parseStore(text, subject, "a SQLite file, or a redis:// or rediss:// URL");
  if (location.kind === "memory")
    throw new Error(`${subject} cannot be :memory:, which lasts only as long as a server.`);
  return location;
}

/** Runs a task on a store, and names that store if it fails. */
function using<Result>(store: string, task: () => Promise<Result>): Promise<Result> {
  return task().catch((error) => Promise.reject(failureOf(store, error)));
}

function failureOf(store: string, error: unknown): Error {
  return error instanceof StartupError ? error : new Error(`Cannot use ${store} (${messageOf(error)}).`);
}
