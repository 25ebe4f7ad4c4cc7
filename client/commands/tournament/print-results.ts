// Commands import this file only when they print results, since its tables and CSV are slow to load.
import type { GameRecord, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { stringify } from "csv-stringify/sync";
import type { Client } from "../../api/client.js";
import { progressLine } from "../../line/tournament-reporter.js";
import { tournamentHeading } from "../../terminal/share-links.js";
import { crossTable, gamesTable, onOneLine, standingsTable } from "../../terminal/tournament-tables.js";
import { allGamesOf } from "../../view-models/followed-tournament.js";
import { winnerOf } from "../../view-models/game.js";
import type { CommandContext } from "../context.js";

/** How results are printed; as a table unless one of these is set. */
interface Format {
  readonly csv?: boolean;
  readonly json?: boolean;
}

/** Prints the standings on stdout, in the form that the options ask for. */
export async function printStandings(
  context: CommandContext,
  client: Client,
  tournament: TournamentSnapshot,
  { csv, json }: Format,
): Promise<void> {
  const { output, links, system } = context;
  if (json) return output.json(tournament);
  if (csv) return void system.stdout.write(standingsCsv(tournament));
  const games = await allGamesOf(client, tournament.code);
  const list = links.commandFor("tournament", "results", tournament.code, "--games");
  const details =
    games.length > 0 ? ["", ...crossTable(tournament, games), "", `Each game and its replay: ${list}`] : [];
  printTable(context, tournament, [...standingsTable(tournament), ...details]);
}

/** The same, for the games. */
export async function printGames(
  context: CommandContext,
  client: Client,
  tournament: TournamentSnapshot,
  { csv, json }: Format,
): Promise<void> {
  const { output, links, system } = context;
  const games = await allGamesOf(client, tournament.code);
  const example = games.find(({ fault }) => fault) ?? games[0];
  if (json) for (const game of games) output.json(game);
  else if (csv) system.stdout.write(gamesCsv(games));
  else if (!example) printTable(context, tournament, ["No game has finished yet."]);
  else {
    const advice = `Go through one with: ${links.commandFor("replay", example.id)}`;
    printTable(context, tournament, [...gamesTable(games), "", advice]);
  }
}

function printTable({ system }: CommandContext, tournament: TournamentSnapshot, lines: string[]): void {
  system.stdout.write(`${[tournamentHeading(tournament), progressLine(tournament), "", ...lines].join("\n")}\n`);
}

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
