import fs from "node:fs";
import type { DatabaseSyncInstance as Database } from "@photostructure/sqlite";
import { humansIn } from "../../rooms/room.js";
import { GameTable } from "../sqlite/game-table.js";
import type { GroupCommit } from "../sqlite/group-commit.js";
import { type OpenDatabase, openDatabase } from "../sqlite/open-database.js";
import { RoomTable } from "../sqlite/room-table.js";
import { APPLICATION_ID } from "../sqlite/schema.js";
import { prepareAll, type Statements } from "../sqlite/statements.js";
import { TournamentTable } from "../sqlite/tournament-table.js";
import { ValueTable } from "../sqlite/value-table.js";
import { toStored } from "../stored-room.js";
import { toStoredTournament } from "../stored-tournament.js";
import { COPYING_ID, unfinishedCopy } from "../unfinished-copy.js";
import { type Entry, requireEmpty, type Source, type Target, type Uptime } from "./entries.js";
import { firstTournamentWrite, firstWrite } from "./first-writes.js";
import { openSqliteSource, SqliteSource } from "./sqlite-source.js";

const SQL = {
  // The tables add a row only at version 1, so its real version is set afterwards.
  roomVersion: "UPDATE rooms SET version = ? WHERE code = ?",
  tournamentVersion: "UPDATE tournaments SET version = ?, data = ? WHERE code = ?",
  // A player whose games have all been pruned has no last game.
  totals: `INSERT INTO players (id, last_game, wins, losses, draws) VALUES (?1, '', ?2, ?3, ?4)
           ON CONFLICT DO UPDATE SET wins = ?2, losses = ?3, draws = ?4`,
};

/** Creates a file, or opens an empty one, and marks it. A file that it refuses is left as it was. */
export async function openSqliteTarget(file: string): Promise<Target> {
  // Opening for writing would migrate an older file.
  if (fs.existsSync(file) && fs.statSync(file).size > 0) {
    const existing = openSqliteSource(file);
    await requireEmpty(existing).finally(existing.close);
  }
  const opened = openDatabase(file, "full");
  try {
    const target = new SqliteTarget(file, opened);
    // Another copy may have filled it while this one waited for the lock.
    await requireEmpty(target.contents);
    opened.db.exec(`PRAGMA application_id = ${COPYING_ID}`);
    return target;
  } catch (error) {
    opened.close();
    throw error;
  }
}

class SqliteTarget implements Target {
  readonly contents: Source;
  readonly unfinished: string;
  readonly #db: Database;
  readonly #sql: Statements<typeof SQL>;
  readonly #commits: GroupCommit;
  readonly #rooms: RoomTable;
  readonly #tournaments: TournamentTable;
  readonly #games: GameTable;

  constructor(file: string, { db, commits, close }: OpenDatabase) {
    this.contents = new SqliteSource(file, db, close);
    this.unfinished = unfinishedCopy(file).message;
    this.#db = db;
    this.#sql = prepareAll(db, SQL);
    this.#commits = commits;
    this.#rooms = new RoomTable(db);
    this.#tournaments = new TournamentTable(db);
    this.#games = new GameTable(db);
  }

  async write(entries: Entry[]): Promise<void> {
    await this.#commits.write(() => {
      for (const entry of entries) this.#add(entry);
    });
    await this.#commits.drain();
  }

  async finish({ aliveAt, outages }: Uptime): Promise<void> {
    const values = new ValueTable(this.#db);
    await this.#commits.write(() => {
      values.set("aliveAt", aliveAt);
      values.set("outages", outages);
      this.#db.exec(`PRAGMA application_id = ${APPLICATION_ID}`);
    });
    await this.#commits.drain();
  }

  #add(entry: Entry): void {
    if (entry.kind === "room") {
      const { room } = entry;
      this.#rooms.save(firstWrite({ ...room, version: 1 }), toStored(room));
      this.#sql.roomVersion.run(room.version, room.code);
    } else if (entry.kind === "tournament") {
      const { tournament } = entry;
      this.#tournaments.save(firstTournamentWrite({ ...tournament, version: 1 }));
      this.#sql.tournamentVersion.run(tournament.version, toStoredTournament(tournament), tournament.code);
    } else if (entry.kind === "game") {
      const uncounted = humansIn(entry.room).map((playerId) => ({ playerId, total: undefined }));
      this.#games.add(entry.room, uncounted, toStored(entry.room));
    } else {
      const { wins, losses, draws } = entry.totals;
      this.#sql.totals.run(entry.name, wins, losses, draws);
    }
  }
}
