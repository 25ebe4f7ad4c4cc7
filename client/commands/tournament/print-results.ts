// Prints a tournament's standings or games, or a season's table.
import type { Crosstable, GameRecord, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { opposite, SYMBOLS } from "@tictactoe/shared/rules";
import type { Client } from "../../api/client.js";
import { distinctOf, keyOf, rateField, rounded } from "../../bot/statistics.js";
import { progressLine } from "../../line/tournament-reporter.js";
import { writeTextFile } from "../../terminal/files.js";
import { jsonLine } from "../../terminal/output.js";
import { tournamentHeading } from "../../terminal/share.js";
import { crossTable, gamesTable, POINTS, seasonTable, standingsTable } from "../../terminal/tournament-tables.js";
import { gamesCsv, type ResultRow, seasonCsv, standingsCsv } from "../../text/csv.js";
import { missingGamesOf, standingsNotesOf, unfinishedIn } from "../../text/tournament.js";
import { resultFor } from "../../view-models/game.js";
import { seasonOf } from "../../view-models/season.js";
import { allGamesOf, underPresentIds } from "../../view-models/standings.js";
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
  const games = (await allGamesOf(client, tournament.code)).map((game) => underPresentIds(game, tournament));
  const distinct = [...new Map(games.map((game) => [`${idsIn(game)} ${keyOf(game)}`, game])).values()];
  const nothing = { id: "", rank: tournament.standings.length + 1, points: 0, wins: 0, draws: 0, losses: 0, faults: 0 };
  const standings = [
    ...(format.ratings ? withRatings(tournament.standings, distinct) : tournament.standings),
    ...absent.map((name): ResultRow => ({ ...nothing, unplayed: 0, tiebreak: 0, name, status: "did not run" })),
  ];
  const missing = missingGamesOf(tournament, games.length);
  const notes = [
    ...(missing ? [missing] : []),
    ...(format.ratings ? [ABOUT_RATINGS] : []),
    ...(format.ratings || distinct.length < games.length ? [distinctOf(distinct.length, games.length)] : []),
  ];
  if (format.json || format.csv) {
    context.output.say(...notes);
    const results = { ...tournament, standings, distinct: format.ratings && distinct.length };
    return print(context, format, format.json ? jsonLine(results) : standingsCsv(results, format.ratings));
  }
  const list = context.links.commandFor("tournament", "results", tournament.code, "--games");
  const points = (await client.tournaments.crosstable(tournament.code)) ?? crosstableOf(games);
  const details = [
    ...(tournament.played > 0 ? ["", ...crossTable(tournament, points)] : []),
    ...(games.length > 0 ? ["", `Each game and its replay: ${list}`] : []),
  ];
  const table = [...standingsTable({ standings }), ...standingsNotesOf(tournament)];
  print(context, format, tableOf(tournament, [...table, ...notes, ...details]));
}

/** The same, for several tournaments in one table. */
export function printSeason(context: CommandContext, tournaments: readonly TournamentSnapshot[], format: Format): void {
  const season = seasonOf(tournaments);
  const unfinished = unfinishedIn(season);
  if (unfinished) context.output.say(unfinished);
  const table = `${[...tournaments.map(tournamentHeading), "", ...seasonTable(season)].join("\n")}\n`;
  print(context, format, format.json ? jsonLine(season) : format.csv ? seasonCsv(season) : table);
}

/** The same, for the games. */
export async function printGames(
  context: CommandContext,
  client: Client,
  tournament: TournamentSnapshot,
  format: Format,
): Promise<void> {
  const games = await allGamesOf(client, tournament.code);
  const missing = missingGamesOf(tournament, games.length);
  if (missing && (format.json || format.csv)) context.output.say(missing);
  if (format.json) return print(context, format, games.map(jsonLine).join(""));
  if (format.csv) return print(context, format, gamesCsv(games));
  const example = games.find(({ fault }) => fault) ?? games[0];
  const lines = example
    ? [...gamesTable(games), "", `Go through one with: ${context.links.commandFor("replay", example.id)}`]
    : [missing || "No game has finished yet."];
  print(context, format, tableOf(tournament, example && missing ? [missing, ...lines] : lines));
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

/** Who beat whom, for a tournament that was stored without it. */
function crosstableOf(games: readonly GameRecord[]): Crosstable {
  const points: Crosstable = {};
  for (const game of games) {
    for (const symbol of SYMBOLS) {
      const [id, other] = [game.players[symbol].id ?? "", game.players[opposite(symbol)].id ?? ""];
      points[id] = { ...points[id], [other]: (points[id]?.[other] ?? 0) + POINTS[resultFor(game, symbol)] };
    }
  }
  return points;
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
