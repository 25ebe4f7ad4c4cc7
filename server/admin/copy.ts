// Copies a whole store into an empty one, through the tables of both. Indexes are not carried: the target builds its own.

import { isDeepStrictEqual } from "node:util";
import { messageOf } from "@tictactoe/shared/text";
import { humansIn } from "../rooms/room.js";
import { archivedGame, decodeGame, decodeRoom, encodeRoom, roomWrite } from "../rooms/stored.js";
import { parseStore, type StoreLocation } from "../store/open-store.js";
import { totalsIn } from "../store/reader.js";
import { openRedisSource, openRedisTarget } from "../store/redis/copying.js";
import { openSqliteSource, openSqliteTarget } from "../store/sqlite/copying.js";
import type { Collection, Row, RowKind, Source, Table, Tables, Target, Write } from "../store/store.js";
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

const TABLES = { room: "rooms", tournament: "tournaments", game: "games", totals: "totals" } as const;

/** How each kind of row is read. A damaged row gives nothing. */
const READ: Record<RowKind, (row: Row) => Entry | undefined> = {
  room(row) {
    const room = decodeRoom(row);
    const write = room && { ...roomWrite(undefined, room, LONG_AGO, NO_LIFE), startsTurn: false, game: undefined };
    return write && { text: write.data, addTo: ({ rooms }) => add(rooms, write) };
  },
  tournament(row) {
    const tournament = decodeTournament(row);
    const write = tournament && tournamentWrite(undefined, { tournament, rooms: [] }, LONG_AGO, NO_LIFE);
    return write && { text: write.data, addTo: ({ tournaments }) => add(tournaments, write) };
  },
  game(row) {
    const room = decodeGame(row);
    if (!room) return undefined;
    const text = encodeRoom(room);
    // Totals are copied as they are, since they also count games that have been pruned.
    const game = { ...archivedGame(room), players: humansIn(room).map((id) => ({ id })) };
    return { text, addTo: ({ games }) => games.add(game, text) };
  },
  totals(row) {
    const counts = totalsIn(row);
    return counts && { text: JSON.stringify(counts), addTo: ({ totals }) => totals.set(row.name, counts) };
  },
};

/** Two values may have the same claim, if the source lost its record of that. The first to be copied keeps it. */
async function add(collection: Collection, write: Write): Promise<void> {
  if (!(await collection.save(write))) await collection.save({ ...write, takes: [] });
}

/** Whether a Redis must be durable to take a copy, and how the caller follows the copy and stops it. */
export interface CopyOptions extends Pick<Settings, "sync"> {
  readonly signal: AbortSignal;
  /** Called after each batch, and once more when a kind that has rows is finished. */
  progress(step: "Copying" | "Checking", kind: RowKind, done: number, isFinished: boolean): void;
  /** Called for each row that cannot be read, and so is not copied. */
  damaged(kind: RowKind, name: string): void;
}

/**
 * Copies a store, and checks the copy. Until that is done, servers refuse the target. Returns the stores' names, which
 * hold no secret, and how many rows were copied, and were left as damaged or set aside.
 */
export async function copyStore(from: string, to: string, options: CopyOptions) {
  const [fromPlace, toPlace] = [locate(from, "FROM"), locate(to, "TO")];
  const source = await (fromPlace.kind === "redis" ? openRedisSource : openSqliteSource)(fromPlace.store);
  let target: Target | undefined;
  try {
    target = await openTarget(toPlace, options.sync);
    return await using(source.name, copyRows(source, target, options));
  } catch (error) {
    throw target ? new Error(`${messageOf(error)} ${target.unfinished}`) : error;
  } finally {
    target?.close();
    source.close();
  }
}

function openTarget({ kind, store }: StoreLocation, sync: Settings["sync"]): Promise<Target> {
  const opening = kind === "redis" ? openRedisTarget(store, sync) : using(store, openSqliteTarget(store));
  return opening.catch((error) => Promise.reject(withoutFlags(error, { "--store": "TO" })));
}

async function copyRows(source: Source, target: Target, options: CopyOptions) {
  type Task = (kind: RowKind, name: string, entry: Entry | undefined) => Promise<unknown>;
  /** Reads the source a batch at a time, and runs a task on the target for each row, in order. */
  const eachRow = async (step: "Copying" | "Checking", task: Task): Promise<void> => {
    for (const table of source.tables) {
      let done = 0;
      for await (const names of source.names(table)) {
        const batch = await Promise.all(names.map(async (name) => ({ name, entry: await entryIn(table, name) })));
        const running = forAll(batch, ({ name, entry }) => task(table.kind, name, entry));
        await using(target.name, running);
        done += batch.length;
        options.progress(step, table.kind, done, false);
        if (options.signal.aborted) throw new StartupError(messageOf(options.signal.reason));
      }
      if (done > 0) options.progress(step, table.kind, done, true);
    }
  };

  const copied = { room: 0, tournament: 0, game: 0, totals: 0 };
  let damaged = await source.countSetAside();
  await eachRow("Copying", async (kind, name, entry) => {
    if (entry) return entry.addTo(target.tables).then(() => copied[kind]++);
    damaged++;
    return options.damaged(kind, name);
  });
  // A second pass also finds what the target has evicted since, and what has changed in the source.
  await eachRow("Checking", async (kind, name, entry) => {
    if (!entry) return;
    const kept = await entryIn(target.tables[TABLES[kind]], name);
    // A value that is read from an older format may have its fields in another order.
    if (kept && isDeepStrictEqual(JSON.parse(kept.text), JSON.parse(entry.text))) return;
    throw new StartupError(
      `The check failed at ${kind} ${name}: the source has changed, or the target has not kept what it was sent.`,
    );
  });
  const uptime = await source.uptime();
  for (const store of [source, target]) await using(store.name, store.requireUnused?.());
  await using(target.name, target.finish(uptime));
  return { from: source.name, to: target.name, copied, damaged };
}

async function entryIn(table: Table, name: string): Promise<Entry | undefined> {
  const row = await table.load(name);
  return row && READ[table.kind](row);
}

function locate(text: string, subject: string): StoreLocation {
  const location = parseStore(text, subject, "a SQLite file, or a redis:// or rediss:// URL");
  if (location.kind !== "memory") return location;
  throw new Error(`${subject} cannot be :memory:, which lasts only as long as a server.`);
}

/** Awaits work on a store, and names that store in any failure that has not been explained. */
async function using<Result>(store: string, work: Promise<Result> | Result): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof StartupError ? error : new StartupError(`Cannot use ${store} (${messageOf(error)}).`);
  }
}
