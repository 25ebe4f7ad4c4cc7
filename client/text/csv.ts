// Results as CSV, for the terminal and the page alike.
import type { GameRecord, Standing } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { winnerOf } from "../view-models/game.js";
import type { Season } from "../view-models/season.js";

/** A row of the standings, with what only the command line adds: ratings, and programs that were never entered. */
export interface ResultRow extends Standing {
  readonly status?: "did not run";
  readonly elo?: number;
  readonly low?: number;
  readonly high?: number;
}

/** A name that a spreadsheet would turn into a number, a date or a time, such as `007`, `3/4` or `1e5`. */
const LIKE_A_NUMBER = /^[^\p{L}\d]*\d\P{L}*(?:e[+-]?\d+)?$/iu;
const MONTH =
  "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?";
/** The same, with a word in it: `May 2`, `9 am` or `True`. */
const LIKE_A_DATE = new RegExp(`^(?:(?=.*\\d)\\P{L}*(?:${MONTH}|[ap]m)\\P{L}*|true|false)$`, "iu");
/** A spreadsheet keeps every digit of this, and a class list holds it as a number too. */
const STUDENT_NUMBER = /^[1-9]\d{0,14}$/;

export function standingsCsv({ standings }: { readonly standings: readonly ResultRow[] }, isRated = false): string {
  const counts = ["points", "wins", "draws", "losses", "faults", "unplayed", "tiebreak"] as const;
  const rating = isRated ? (["elo", "low", "high"] as const) : [];
  const rows = standings.map((row) => {
    const cells = (columns: typeof counts | typeof rating): (number | undefined)[] => columns.map((each) => row[each]);
    const status = row.status ?? (row.withdrawn ? "withdrawn" : "");
    return [row.rank, asText(row.name), ...cells(counts), status, row.id, ...cells(rating)];
  });
  return csvOf([["rank", "name", ...counts, "status", "id", ...rating], ...rows]);
}

/** A season, one player a row, with a column for each event under its code. */
export function seasonCsv({ events, standings }: Season): string {
  const rows = standings.map((row) => [row.rank, asText(row.name), row.points, ...row.events, row.id]);
  return csvOf([["rank", "name", "points", ...events.map(({ code }) => code), "id"], ...rows]);
}

export function gamesCsv(games: readonly GameRecord[]): string {
  const rows = games.map((game) => {
    const { id, players, reason, fault } = game;
    const ending = fault
      ? ["fault", fault.kind, onOneLine(fault.answer ?? "")]
      : [game.withdrawn ? "withdrawn" : reason, "", ""];
    return [id, asText(players.X.name), asText(players.O.name), winnerOf(game), ...ending];
  });
  return csvOf([["id", "x", "o", "winner", "reason", "fault", "answer"], ...rows]);
}

function asText(name: string): string {
  const wouldChange = (LIKE_A_NUMBER.test(name) && !STUDENT_NUMBER.test(name)) || LIKE_A_DATE.test(name);
  return wouldChange ? `'${name}` : name;
}

/** What a faulty program printed, for one cell of a table. */
export function onOneLine(answer: string): string {
  return plainText(answer.replaceAll("\n", " | ").replaceAll("\t", " "));
}

/** Excel needs the byte-order mark to read UTF-8. */
function csvOf(rows: (string | number | undefined)[][]): string {
  return `\ufeff${rows.map((row) => `${row.map(cellOf).join(",")}\n`).join("")}`;
}

/** No text is left as a formula. Some spreadsheets split at semicolons too, unless they are quoted. */
function cellOf(value: string | number | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = plainText(value).replace(/^[=+\-@＝＋－＠]/, "'$&");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
