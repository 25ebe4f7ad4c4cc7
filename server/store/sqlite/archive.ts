import type { Archive, ArchivedGame, Row, TotalsTable } from "../store.js";
import type { SqliteFile } from "./database.js";

/** The data of a game that was damaged. It keeps its row, which links its players' lists. */
const SET_ASIDE = "set aside";

const LAST_GAME = "(SELECT last_game FROM players WHERE id = ?)";
const SQL = {
  insert: `INSERT INTO games (id, ended_at, player_1, before_1, before_2, tournament, data)
    VALUES (?, ?, ?, ${LAST_GAME}, ${LAST_GAME}, ?, ?)`,
  score: `INSERT INTO players VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET last_game = excluded.last_game,
    wins = wins + excluded.wins, losses = losses + excluded.losses, draws = draws + excluded.draws`,
  find: "SELECT id AS name, data, player_1, iif(player_1 = ?, before_1, before_2) AS before FROM games WHERE id = ?",
  scan: `SELECT seq AS place, id AS name, (instr(data, ?1) AND data <> '${SET_ASIDE}') OR player_1 = nullif(?1, '') AS holds
    FROM games WHERE seq > CAST(?2 AS INTEGER)`,
  inTournament: `SELECT id AS name, data FROM games WHERE tournament = ? AND data <> '${SET_ASIDE}'
    AND seq < ifnull((SELECT seq FROM games WHERE id = ?), ${Number.MAX_SAFE_INTEGER}) ORDER BY seq DESC LIMIT +?`,
  oldest:
    "SELECT id FROM (SELECT id, ended_at FROM games WHERE ended_at <= ? ORDER BY seq LIMIT +?) WHERE ended_at < ?",
  delete: "DELETE FROM games WHERE id = ?",
  copyToDamaged: `INSERT INTO damaged SELECT 'game', id, data FROM games WHERE id = ? AND data <> '${SET_ASIDE}'`,
  setData: "UPDATE games SET data = ? WHERE id = ?",
  // Whoever is not `player_1` follows `before_2`, so each of these leaves the other player's list as it was.
  unlinkFirst: "UPDATE games SET data = ?, player_1 = '', before_1 = NULL WHERE id = ?",
  unlinkSecond: "UPDATE games SET data = ?, before_2 = NULL WHERE id = ?",
};

/** The finished games of a SQLite file. Each player's are a linked list, which starts from their row of totals. */
export function sqliteArchive(file: SqliteFile): Archive {
  /** A game's row, with the id of a player's game `before` it. */
  const find = (id: string | null = null, playerId: string | null = null) => file.get(SQL.find, playerId, id);
  return {
    kind: "game",

    async load(id) {
      const row = await file.readFlushed(() => find(id));
      return row?.data === SET_ASIDE ? undefined : row;
    },

    async setAside({ name }) {
      const statements = () => file.run(SQL.copyToDamaged, name) && file.run(SQL.setData, SET_ASIDE, name);
      if (await file.commits.write(statements)) file.logDamage("game", name);
    },

    scan: (text, cursor) => file.scan(SQL.scan, text, cursor),
    add: (game, data) => file.commits.write(() => insertGame(file, game, data)),
    inTournament: (code, limit, after) =>
      file.readFlushed(() => file.all(SQL.inTournament, code, after ?? null, limit)),
    oldest: (before, now, limit) => file.read(() => file.all(SQL.oldest, now, limit, before).map((row) => row.id)),

    ofPlayer: (playerId, limit, after) =>
      file.readFlushed(() => {
        const first = after ? find(after, playerId)?.before : file.get(`SELECT ${LAST_GAME} AS id`, playerId).id;
        const rows: Row[] = [];
        for (let row = find(first, playerId); row && rows.length < limit; row = find(row.before, playerId)) {
          if (row.data !== SET_ASIDE) rows.push(row);
        }
        return rows;
      }),

    remove: (games) =>
      file.commits.write(() => {
        for (const { id } of games) file.run(SQL.delete, id);
      }),

    async erase(gameId, playerId, edit) {
      // If `edit` refuses the game, it does so here, where that fails no other write.
      const seen = await file.read(() => find(gameId));
      if (!seen || edit(seen) === "keep") return false;
      return file.commits.write(() => {
        const row = find(gameId);
        const edited = row ? edit(row) : "keep";
        const isFirst = row?.player_1 === playerId;
        if (edited === "keep" || (edited === "damaged" && !isFirst && !row.data.includes(playerId))) return false;
        const unlink = isFirst ? SQL.unlinkFirst : SQL.unlinkSecond;
        if (edited === "delete") file.run(SQL.delete, gameId);
        else file.run(unlink, edited === "damaged" ? SET_ASIDE : edited.data, gameId);
        return true;
      });
    },
  };
}

/** Archives a game, within a write. */
export function insertGame(file: SqliteFile, { id, endedAt, tournament, players }: ArchivedGame, data: string): void {
  const [first = null, second = null] = players.map((player) => player.id);
  file.run(SQL.insert, id, endedAt, first, first, second, tournament ?? null, data);
  for (const { id: player, total } of players) {
    file.run(SQL.score, player, id, +(total === "wins"), +(total === "losses"), +(total === "draws"));
  }
}

/** The players' totals in a SQLite file. */
export function sqliteTotals(file: SqliteFile): TotalsTable {
  const load = "SELECT id AS name, wins || ' ' || losses || ' ' || draws AS data FROM players WHERE id = ?";
  // Somebody whose games never counted has a row of zeros here, and no key in Redis.
  const scan = `SELECT id AS place, id AS name, instr(id, ?1) AND (wins OR losses OR draws) AS holds
    FROM players WHERE id > ?2`;
  // A player whose games have all been pruned has no last game.
  const set = `INSERT INTO players (id, last_game, wins, losses, draws) VALUES (?1, '', ?2, ?3, ?4)
    ON CONFLICT DO UPDATE SET wins = ?2, losses = ?3, draws = ?4`;
  return {
    kind: "totals",
    load: (playerId) => file.readFlushed(() => file.get(load, playerId)),
    scan: (text, cursor) => file.scan(scan, text, cursor),
    set: (playerId, { wins, losses, draws }) => file.write(set, playerId, wins, losses, draws),
    async setAside({ name, data }) {
      await file.commits.write(() => {
        file.run("INSERT INTO damaged VALUES ('totals', ?1, ?1 || ' ' || ?2)", name, data);
        file.run(set, name, 0, 0, 0);
      });
      file.logDamage("totals", name);
    },
  };
}
