import { VARIANTS } from "@tictactoe/shared/rules";
import { lifetimesSchema, type Row, RUNNING_FIRST, type Store, type StoreOptions, type Write } from "../store.js";
import { sqliteArchive, sqliteTotals } from "./archive.js";
import { type OnChange, SqliteCollection } from "./collection.js";
import { pragma, SCHEMA, type SqliteFile } from "./database.js";
import { REWRITE_HEADER } from "./group-commit.js";
import { onlyNode } from "./only-node.js";
import { explain, openDatabase } from "./open-database.js";

/** Rewriting a file holds up every game, so it is done only for one with at most this many pages in use (16 MiB). */
const MOST_PAGES_REWRITTEN = 4096;

/** How long a room must go unchanged before its place in the lobby's index is written. */
const UNCHANGED_MS = 10_000;
/** Places are written together, once the first of them is this late. */
const RERANK_EVERY_MS = 500;

/** A listed room's rank, from the columns that every write sets. After a crash, only they are up to date. */
const RANK = `updated_at + unfinished * ${RUNNING_FIRST}`;

/** The index of ranks has a part for each of these. */
const LOBBIES = [null, ...VARIANTS];

/** The tables of a file. `onChange` hears of its rooms. */
export function sqliteTables(file: SqliteFile, onChange?: OnChange) {
  const rooms = new SqliteCollection("room", file, { onChange });
  const tournaments = new SqliteCollection("tournament", file, { rooms });
  return { rooms, tournaments, games: sqliteArchive(file), totals: sqliteTotals(file) };
}

/** Opens the embedded store: one SQLite file, held by one server. Rejects with `StartupError` if it cannot be used. */
export async function openSqlite(name: string, { sync, userId, log, clock }: StoreOptions): Promise<Store> {
  const file = openDatabase(name, sync, userId, log);
  try {
    // Statements are compiled when first used, which would be too late to find that a table is missing.
    file.get("SELECT 1 FROM rooms, claims, tournaments, games, players, damaged LIMIT 0");
    const peers = onlyNode(file, clock);
    const tables = sqliteTables(file, (code, write) => {
      lobby.note(code, write);
      if (!write) peers.forget(code);
    });
    const lobby: Lobby = new Lobby(file, tables.rooms);
    await tables.rooms.count();
    const ofPlayer = `SELECT code AS name, version, data FROM rooms
      WHERE (player_1 = ?1 OR player_2 = ?1) AND unfinished ORDER BY updated_at DESC LIMIT +?2`;
    return {
      name,
      peers,
      ...tables,
      // It writes one page, so a full disk shows.
      ping: () => file.commits.write(() => file.db.exec(REWRITE_HEADER)),
      lobby: (limit, below) => lobby.page(limit, below),
      roomsOf: (playerId, limit) => file.readFlushed(() => file.all(ofPlayer, playerId, limit)),
      lifetimes: () => file.read(() => file.serverValue("lifetimes", lifetimesSchema)),
      saveLifetimes: (lifetimes) => file.commits.write(() => file.setServerValue("lifetimes", lifetimes)),
      eraseRecords: (playerId) =>
        file.commits.write(
          () =>
            file.run("DELETE FROM players WHERE id = ?", playerId) +
            file.run("DELETE FROM damaged WHERE instr(data, ?)", playerId),
        ),
      clearDeleted: async () => (name === ":memory:" ? undefined : clearDeleted(file)),
      close: () => file.commits.drain().then(file.close),
    };
  } catch (error) {
    file.close();
    throw explain(error, name, userId);
  }
}

async function clearDeleted(file: SqliteFile): Promise<string | undefined> {
  await file.commits.betweenCommits();
  return file.read(() => {
    const pagesInUse = Number(pragma(file.db, "page_count")) - Number(pragma(file.db, "freelist_count"));
    const isSmall = pagesInUse <= MOST_PAGES_REWRITTEN;
    // A container may have no folder for temporary files.
    if (isSmall) file.db.exec(`PRAGMA temp_store = MEMORY; VACUUM ${SCHEMA}; PRAGMA temp_store = DEFAULT`);
    if (pragma(file.db, "wal_checkpoint(TRUNCATE)") !== 0) {
      return "Another program is reading the database, so its write-ahead log still has the old rows. Erase again later.";
    }
    if (isSmall) return undefined;
    return "The database is too big to rewrite during play, so its unused space may hold traces. See docs/admin.md.";
  });
}

/** The order of the listed rooms. Rooms in play keep their place in memory, so that a move writes no index. */
class Lobby {
  readonly #file: SqliteFile;
  readonly #rooms: SqliteCollection;
  /** The true ranks of rooms whose `rank` is behind, by last change. Each changed later than any room not here. */
  readonly #recent = new Map<string, number>();
  #rerankedAt = 0;

  constructor(file: SqliteFile, rooms: SqliteCollection) {
    this.#file = file;
    this.#rooms = rooms;
    for (const variant of LOBBIES)
      file.run(`UPDATE rooms SET rank = ${RANK} WHERE variant IS ? AND rank <> ${RANK}`, variant);
  }

  /** Takes a room that has been saved, or, with no write, removed. */
  note(code: string, write: Write | undefined): void {
    const rank = write?.listing?.rank;
    this.#recent.delete(code);
    if (rank) this.#recent.set(code, rank);
    if (!write || Math.abs(write.updatedAt - this.#rerankedAt) < RERANK_EVERY_MS) return;
    this.#rerankedAt = write.updatedAt;
    // After a failure the ranks stay in memory, for the next time.
    this.#rerank(write.updatedAt - UNCHANGED_MS).catch(() => {});
  }

  async page(limit: number, below?: number): Promise<Row[]> {
    const inPlay = below === undefined ? this.#latestInPlay(limit) : [];
    if (inPlay.length < limit) await this.#rerank(Infinity);
    return this.#file.readFlushed(() => {
      const codes = inPlay.length < limit ? this.#topOfIndex(limit, below) : inPlay;
      return codes.flatMap((code) => this.#rooms.rowOf(code) ?? []);
    });
  }

  #latestInPlay(limit: number): string[] {
    const codes: string[] = [];
    for (const code of [...this.#recent.keys()].reverse()) {
      if (Number(this.#recent.get(code)) > RUNNING_FIRST && codes.push(code) === limit) break;
    }
    return codes;
  }

  #topOfIndex(limit: number, below = Number.MAX_VALUE): string[] {
    const top = "SELECT code, rank FROM rooms WHERE variant IS ? AND rank < ? ORDER BY rank DESC LIMIT +?";
    const places = LOBBIES.flatMap((variant) => this.#file.all(top, variant, below, limit));
    places.sort((a, b) => b.rank - a.rank);
    return places.slice(0, limit).map(({ code }) => code);
  }

  /** Writes the places of the rooms that last changed by a time. */
  async #rerank(changedBy: number): Promise<void> {
    const behind: [string, number][] = [];
    for (const [code, rank] of this.#recent) {
      if (rank % RUNNING_FIRST > changedBy) break;
      behind.push([code, rank]);
    }
    if (behind.length === 0) return;
    await this.#file.commits.write(() => {
      for (const [code] of behind)
        this.#file.run(`UPDATE rooms SET rank = ${RANK} WHERE code = ? AND rank IS NOT NULL`, code);
    });
    for (const [code, rank] of behind) if (this.#recent.get(code) === rank) this.#recent.delete(code);
  }
}
