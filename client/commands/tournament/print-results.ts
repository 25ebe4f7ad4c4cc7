// Commands import this file only when they print results, since its tables and CSV are slow to load.
import type { GameRecord, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { stringify } from "csv-stringify/sync";
import type { Client } from "../../api/client.js";
import { distinctOf, keyOf, rateField, rounded } from "../../bot/statistics.js";
import { progressLine } from "../../line/tournament-reporter.js";
import { writeTextFile } from "../../terminal/files.js";
import { jsonLine } from "../../terminal/output.js";
import { tournamentHeading } from "../../terminal/share-links.js";
import {
  crossTable,
  gamesTable,
  onOneLine,
  POINTS,
  type ResultRow,
  standingsTable,
  statusOf,
} from "../../terminal/tournament-tables.js";
import { allGamesOf } from "../../view-models/followed-tournament.js";
import { resultFor, winnerOf } from "../../view-models/game.js";
import type { CommandContext } from "../context.js";

/** How results are printed: as a table on stdout, unless these say otherwise. */
export interface Format {
  readonly csv?: boolean;
  readonly json?: boolean;
  readonly ratings?: boolean;
  readonly output?: string;
}

const ABOUT_RATINGS = "Elo is against the average entrant. Where two intervals do not overlap, the difference is real.";

/** Prints the standings in the form that the options ask for. The programs that are `absent` come last. */
export async function printStandings(
  context: CommandContext,
  client: Client,
  tournament: TournamentSnapshot,
  format: Format,
  absent: readonly string[] = [],
): Promise<void> {
  const games = await allGamesOf(client, tournament.code);
  const distinct = [...new Map(games.map((game) => [`${idsIn(game)} ${keyOf(game)}`, game])).values()];
  const nothing = { id: "", rank: tournament.standings.length + 1, points: 0, wins: 0, draws: 0, losses: 0, faults: 0 };
  const standings = [
    ...(format.ratings ? withRatings(tournament.standings, distinct) : tournament.standings),
    ...absent.map((name): ResultRow => ({ ...nothing, unplayed: 0, tiebreak: 0, name, status: "did not run" })),
  ];
  const notes = [
    ...(format.ratings ? [ABOUT_RATINGS] : []),
    ...(format.ratings || distinct.length < games.length ? [distinctOf(distinct.length, games.length)] : []),
  ];
  if (format.json || format.csv) {
    context.output.say(...notes);
    const results = { ...tournament, standings, distinct: format.ratings && distinct.length };
    return print(context, format, format.json ? jsonLine(results) : standingsCsv(results, format.ratings));
  }
  const list = context.links.commandFor("tournament", "results", tournament.code, "--games");
  const details =
    games.length > 0 ? ["", ...crossTable(tournament, games), "", `Each game and its replay: ${list}`] : [];
  print(context, format, tableOf(tournament, [...standingsTable({ standings }), ...notes, ...details]));
}

/** The same, for the games. */
export async function printGames(
  context: CommandContext,
  client: Client,
  tournament: TournamentSnapshot,
  format: Format,
): Promise<void> {
  const games = await allGamesOf(client, tournament.code);
  if (format.json) return print(context, format, games.map(jsonLine).join(""));
  if (format.csv) return print(context, format, gamesCsv(games));
  const example = games.find(({ fault }) => fault) ?? games[0];
  const lines = example
    ? [...gamesTable(games), "", `Go through one with: ${context.links.commandFor("replay", example.id)}`]
    : ["No game has finished yet."];
  print(context, format, tableOf(tournament, lines));
}

function print({ system, output }: CommandContext, { output: file }: Format, text: string): void {
  if (file === undefined) return void system.stdout.write(text);
  writeTextFile(file, text);
  output.say(`The results are in ${file}.`);
}

function tableOf(tournament: TournamentSnapshot, lines: string[]): string {
  return `${[tournamentHeading(tournament), progressLine(tournament), "", ...lines].join("\n")}\n`;
}

function idsIn({ players }: GameRecord): (string | null)[] {
  return [players.X.id, players.O.id];
}

/** Rates those who played any of some games. */
function withRatings(standings: readonly ResultRow[], games: readonly GameRecord[]): ResultRow[] {
  const ids = [...new Set(games.flatMap(idsIn))];
  const encounters = games.map((game) => {
    const [first = 0, second = 0] = idsIn(game).map((id) => ids.indexOf(id));
    return { first, second, score: POINTS[resultFor(game, "X")] };
  });
  const ratings = rateField(ids.length, encounters);
  return standings.map((row) => {
    const rating = ratings[ids.indexOf(row.id)];
    return rating ? { ...row, ...rounded(rating) } : row;
  });
}

/** A name that a spreadsheet would turn into a number, a date or a time, such as `007`, `3/4` or `1e5`. */
const LIKE_A_NUMBER = /^[^\p{L}\d]*\d\P{L}*(?:e[+-]?\d+)?$/iu;
const MONTH =
  "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?";
/** The same, with a word in it: `May 2`, `9 am` or `True`. */
const LIKE_A_DATE = new RegExp(`^(?:(?=.*\\d)\\P{L}*(?:${MONTH}|[ap]m)\\P{L}*|true|false)$`, "iu");
/** A spreadsheet keeps every digit of this, and a class list holds it as a number too. */
const STUDENT_NUMBER = /^[1-9]\d{0,14}$/;

/** The standings, one entrant a row. */
export function standingsCsv({ standings }: { readonly standings: readonly ResultRow[] }, isRated = false): string {
  const counts = ["points", "wins", "draws", "losses", "faults"] as const;
  const rating = isRated ? (["elo", "low", "high"] as const) : [];
  const rows = standings.map((row) => {
    const cells = (columns: typeof counts | typeof rating): (number | undefined)[] => columns.map((each) => row[each]);
    return [row.rank, asText(row.name), ...cells(counts), statusOf(row), ...cells(rating)];
  });
  return csvOf([["rank", "name", ...counts, "status", ...rating], ...rows]);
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
  const wouldChange = (LIKE_A_NUMBER.test(name) && !STUDENT_NUMBER.test(name)) || LIKE_A_DATE.test(name);
  return wouldChange ? `'${name}` : name;
}

/** Excel needs the byte-order mark to read UTF-8. Some spreadsheets split at semicolons too, unless they are quoted. */
function csvOf(rows: (string | number | undefined)[][]): string {
  return stringify(rows, { bom: true, escape_formulas: true, quoted_match: ";", cast: { string: plainText } });
}
