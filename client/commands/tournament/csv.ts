// A tournament's results for a spreadsheet.
import type { GameRecord, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { stringify } from "csv-stringify/sync";
import { winnerOf } from "../../game/result.js";

/** The standings, one entrant a row. */
export function standingsCsv({ standings }: TournamentSnapshot): string {
  const columns = ["rank", "name", "points", "wins", "draws", "losses", "faults"] as const;
  return csvOf([[...columns], ...standings.map((standing) => columns.map((column) => standing[column]))]);
}

/** The games, one a row. */
export function gamesCsv(games: readonly GameRecord[]): string {
  const rows = games.map((game) => {
    const { id, players, reason, fault } = game;
    return [id, players.X.name, players.O.name, winnerOf(game), reason, fault?.kind, fault?.answer];
  });
  return csvOf([["id", "x", "o", "winner", "reason", "fault", "answer"], ...rows]);
}

/** Excel needs the byte-order mark to read UTF-8. Some spreadsheets split at semicolons too, unless they are quoted. */
function csvOf(rows: (string | number | undefined)[][]): string {
  return stringify(rows, { bom: true, escape_formulas: true, quoted_match: ";", cast: { string: plainText } });
}
