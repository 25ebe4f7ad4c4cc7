// Commands import this file only when they print results, since its tables and CSV are slow to load.
import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../../api/client.js";
import { progressLine } from "../../line/tournament-reporter.js";
import { tournamentHeading } from "../../terminal/tournament-links.js";
import { crossTable, gamesTable, standingsTable } from "../../terminal/tournament-tables.js";
import { allGamesOf } from "../../view-models/followed-tournament.js";
import type { CommandContext } from "../context.js";
import type { CommonOptions } from "../options.js";
import { gamesCsv, standingsCsv } from "./csv.js";

/** The options that choose how results are printed. */
export interface ResultsOptions extends CommonOptions {
  csv?: boolean;
}

/** Prints the standings on stdout, in the form that the options ask for. */
export async function printStandings(
  context: CommandContext,
  client: Client,
  tournament: TournamentSnapshot,
  { csv, json }: ResultsOptions,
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
  { csv, json }: ResultsOptions,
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
