import type { DatabaseSyncInstance as Database } from "@photostructure/sqlite";
import { isSeated, type Room } from "../../rooms/room.js";
import type { PlayerResult } from "../../rooms/write.js";
import type { HistoryPage } from "../room-store.js";
import { decode, decodeAll, prepareAll, type Statements } from "./statements.js";

/** The data of a game that was damaged. */
export const SET_ASIDE = "set aside";
const LAST_GAME = "(SELECT last_game FROM players WHERE id = ?)";
const SQL = {
  insert: `INSERT INTO games (id, ended_at, player_1, before_1, before_2, tournament, data)
           VALUES (?, ?, ?, ${LAST_GAME}, ${LAST_GAME}, ?, ?)`,
  score: `INSERT INTO players VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET last_game = excluded.last_game,
          wins = wins + excluded.wins, losses = losses + excluded.losses, draws = draws + excluded.draws`,
  oldest:
    "SELECT id FROM (SELECT id, ended_at FROM games WHERE ended_at <= ? ORDER BY seq LIMIT +?) WHERE ended_at < ?",
  delete: "DELETE FROM games WHERE id = ?",
  find: "SELECT 'game' AS kind, id AS name, data, iif(player_1 = ?, before_1, before_2) AS before FROM games WHERE id = ?",
  inTournament: `SELECT 'game' AS kind, id AS name, data FROM games WHERE tournament = ? AND data <> '${SET_ASIDE}'
                 AND seq < ifnull((SELECT seq FROM games WHERE id = ?), ${Number.MAX_SAFE_INTEGER}) ORDER BY seq DESC LIMIT +?`,
  copyToDamaged: `INSERT INTO damaged SELECT 'game', id, data FROM games WHERE id = ? AND data <> '${SET_ASIDE}'`,
  markDamaged: `UPDATE games SET data = '${SET_ASIDE}' WHERE id = ?`,
  player: "SELECT last_game, wins, losses, draws FROM players WHERE id = ?",
};

/** The statements on the archive: finished games, and each player's totals. */
export class GameTable {
  readonly #sql: Statements<typeof SQL>;

  constructor(db: Database) {
    this.#sql = prepareAll(db, SQL);
  }

  /** Archives the room's game, which has just ended. */
  add({ gameId, updatedAt, tournament }: Room, results: readonly PlayerResult[], data: string): void {
    const first = results[0]?.playerId ?? null;
    this.#sql.insert.run(gameId, updatedAt, first, first, results[1]?.playerId ?? null, tournament ?? null, data);
    for (const { playerId, total } of results) {
      this.#sql.score.run(playerId, gameId, +(total === "wins"), +(total === "losses"), +(total === "draws"));
    }
  }

  /** The ids of those among the first games that ended before a time. One that is dated after `now` is passed over. */
  oldest(endedBefore: number, now: number, limit: number): string[] {
    return this.#sql.oldest.all(now, limit, endedBefore).map((row) => row.id);
  }

  delete(ids: readonly string[]): void {
    for (const id of ids) this.#sql.delete.run(id);
  }

  /** Moves a damaged game's data to the table of those. Returns false if that has been done already. */
  setAside(gameId: string): boolean {
    const isNew = this.#sql.copyToDamaged.run(gameId).changes > 0;
    this.#sql.markDamaged.run(gameId);
    return isNew;
  }

  find(gameId: string): Room | undefined {
    const row = this.#sql.find.get(null, gameId);
    return row && row.data !== SET_ASIDE ? decode(row) : undefined;
  }

  inTournament(code: string, limit: number, after?: Room): Room[] {
    return decodeAll(this.#sql.inTournament.all(code, after?.gameId ?? null, limit));
  }

  history(playerId: string, limit: number, after?: Room): HistoryPage {
    const { last_game = null, wins = 0, losses = 0, draws = 0 } = this.#sql.player.get(playerId) ?? {};
    const find = (id: string | null = null) => this.#sql.find.get(playerId, id);
    const games: Room[] = [];
    for (
      let row = find(after ? find(after.gameId)?.before : last_game);
      row && games.length < limit;
      row = find(row.before)
    ) {
      const [game] = row.data === SET_ASIDE ? [] : decodeAll([row]);
      if (!game) continue;
      // The player is being erased, and from this game on the list is their opponent's.
      if (!isSeated(game, playerId)) break;
      games.push(game);
    }
    return { games, totals: { wins, losses, draws } };
  }
}
