// A tournament's results for a spreadsheet.
import type { GameRecord, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { stringify } from "csv-stringify/sync";
import { onOneLine } from "../../terminal/tournament-tables.js";
import { winnerOf } from "../../view-models/game.js";

/** A name that a spreadsheet would turn into a number, a date or a time, such as `007`, `3/4` or `1e5`. */
const LIKE_A_NUMBER = /^[^\p{L}\d]*\d\P{L}*(?:e[+-]?\d+)?$/iu;

/** The standings, one entrant a row. */
export function standingsCsv({ standings }: TournamentSnapshot): string {
  const counts = ["points", "wins", "draws", "losses", "faults"] as const;
  const rows = standings.map((each) => [each.rank, asText(each.name), ...counts.map((count) => each[count])]);
  return csvOf([["rank", "name", ...counts], ...rows]);
}

/** The games, one a row. */
export function gamesCsv(games: readonly GameRecord[]): string {
  const rows = games.map((game) => {
    const { id, players, reason, fault } = game;
    const ending = fault ? ["fault", fault.kind, onOneLine(fault.answer ?? "")] : [reason, "", ""];
    return [id, asText(players.X.name), asText(players.O.name), winnerOf(game), ...ending];
  });
  return csvOf([["id", "x", "o", "winner", "reason", "fault", "answer"], ...rows]);
}

function asText(name: string): string {
  return LIKE_A_NUMBER.test(name) ? `'${name}` : name;
}

/** Excel needs the byte-order mark to read UTF-8. Some spreadsheets split at semicolons too, unless they are quoted. */
function csvOf(rows: (string | number | undefined)[][]): string {
  return stringify(rows, { bom: true, escape_formulas: true, quoted_match: ";", cast: { string: plainText } });
}
