import type { DatabaseSyncInstance as Database } from "@photostructure/sqlite";
import { isSeated } from "../../rooms/room.js";
import type { AdminStore, GameEdit, ScanStep } from "../admin-store.js";
import { type Row, roomIn } from "../damage.js";
import { toStored } from "../stored-room.js";
import { SCHEMA } from "./attached-database.js";
import { SET_ASIDE } from "./game-table.js";
import type { GroupCommit } from "./group-commit.js";
import { prepareAll, read, type Statements } from "./statements.js";

const STEP_ROWS = 250;
/** Rewriting a file holds up every game, so it is done only for one with at most this many pages in use (16 MiB). */
const MOST_PAGES_REWRITTEN = 4096;

const step = (rows: string): string =>
  `SELECT count(*) AS count, max(place) AS last, json_group_array(name) FILTER (WHERE holds) AS names
   FROM (${rows} ORDER BY place LIMIT ${STEP_ROWS})`;
const stepByCode = (table: string): string =>
  step(`SELECT code AS place, code AS name, instr(data, ?1) AS holds FROM ${table} WHERE code > ?2`);

const SQL = {
  room: stepByCode("rooms"),
  tournament: stepByCode("tournaments"),
  game: step(`SELECT seq AS place, id AS name, instr(data, ?1) OR player_1 = ?1 AS holds FROM games
              WHERE seq > CAST(?2 AS INTEGER)`),
  findGame: "SELECT 'game' AS kind, id AS name, data, player_1 FROM games WHERE id = ?",
  deleteGame: "DELETE FROM games WHERE id = ?",
  // Whoever is not `player_1` follows `before_2`, so each of these leaves the other player's list as it was.
  unlinkFirst: "UPDATE games SET data = ?, player_1 = '', before_1 = NULL WHERE id = ?",
  unlinkSecond: "UPDATE games SET data = ?, before_2 = NULL WHERE id = ?",
  deletePlayer: "DELETE FROM players WHERE id = ?",
  deleteDamaged: "DELETE FROM damaged WHERE instr(data, ?)",
};

/** What `admin` does to a SQLite file. */
export class SqliteAdmin implements AdminStore {
  readonly #db: Database;
  readonly #commits: GroupCommit;
  readonly #isInMemory: boolean;
  readonly #sql: Statements<typeof SQL>;

  constructor(db: Database, commits: GroupCommit, isInMemory: boolean) {
    this.#db = db;
    this.#commits = commits;
    this.#isInMemory = isInMemory;
    this.#sql = prepareAll(db, SQL);
  }

  async scan(kind: Row["kind"], text: string, cursor = ""): Promise<ScanStep> {
    const { count, last, names } = await read(() => this.#sql[kind].get(text, cursor));
    return { names: JSON.parse(names), next: count < STEP_ROWS ? undefined : String(last) };
  }

  async eraseFromGame(gameId: string, playerId: string, edit: GameEdit): Promise<boolean> {
    // A game that a later version wrote is refused here, where that fails no other write.
    await read(() => this.#sql.findGame.all(gameId).map(roomIn));
    return this.#commits.write(() => {
      const row = this.#sql.findGame.get(gameId);
      if (!row) return false;
      const game = roomIn(row);
      const isFirst = row.player_1 === playerId;
      if (!(game ? isSeated(game, playerId) : isFirst || row.data.includes(playerId))) return false;
      const edited = game && edit(game);
      // A damaged game keeps its row, which links the other player's list.
      if (game && !edited) this.#sql.deleteGame.run(gameId);
      else this.#sql[isFirst ? "unlinkFirst" : "unlinkSecond"].run(edited ? toStored(edited) : SET_ASIDE, gameId);
      return true;
    });
  }

  eraseRecords(playerId: string): Promise<number> {
    const { deletePlayer, deleteDamaged } = this.#sql;
    return this.#commits.write(() => deletePlayer.run(playerId).changes + deleteDamaged.run(playerId).changes);
  }

  async clearDeleted(): Promise<string | undefined> {
    if (this.#isInMemory) return undefined;
    await this.#commits.betweenCommits();
    return read(() => {
      const pragma = (name: string) => this.#db.prepare(`PRAGMA ${SCHEMA}.${name}`).get();
      const pagesInUse = pragma("page_count").page_count - pragma("freelist_count").freelist_count;
      const isSmall = pagesInUse <= MOST_PAGES_REWRITTEN;
      // A container may have no folder for temporary files.
      if (isSmall) this.#db.exec(`PRAGMA temp_store = MEMORY; VACUUM ${SCHEMA}; PRAGMA temp_store = DEFAULT`);
      if (pragma("wal_checkpoint(TRUNCATE)").busy) {
        return "Another program is reading the database, so its write-ahead log still has the old rows. Erase again later.";
      }
      return isSmall
        ? undefined
        : "The database is too big to rewrite during play, so its unused space may hold traces. See docs/admin.md.";
    });
  }
}
