import type { TournamentSnapshot } from "@tictactoe/shared/protocol";
import { type Command, Option } from "commander";
import type { Client } from "../../api/client.js";
import { allGamesOf } from "../../game/tournament.js";
import { progressLine } from "../../line/tournament-reporter.js";
import { tournamentHeading } from "../../terminal/tournament-links.js";
import { crossTable, gamesTable, standingsTable } from "../../terminal/tournament-tables.js";
import { type CommandContext, runCommand } from "../context.js";
import type { Environment } from "../environment.js";
import { readTournament } from "../link-argument.js";
import { type CommonOptions, clientCommand } from "../options.js";

/** The options that choose how results are printed. */
export interface ResultsOptions extends CommonOptions {
  csv?: boolean;
}

/** Adds `tournament results`. */
export function addResultsCommand(parent: Command, environment: Environment): void {
  const command = clientCommand(parent, "results <code>", "show the standings, and who beat whom", [
    "tournament results TK7QX2M",
    "tournament results TK7QX2M --games",
    "tournament results TK7QX2M --csv > grades.csv",
  ]);
  withResultsOptions(command)
    .option("--games", "list the games instead, with their ids and faults")
    .action((target: string, options: ResultsOptions & { games?: boolean }) => {
      const code = readTournament(command, target);
      return runCommand({ ...options, keepsStdout: true }, environment, async (context) => {
        const client = await context.connect();
        const tournament = await client.tournaments.watch(code);
        await client.tournaments.leave(code);
        if (options.csv && tournament.state !== "finished") context.output.say("It is not over, so these may change.");
        await (options.games ? printGames : printStandings)(context, client, tournament, options);
      });
    });
}

/** Adds `--csv` and `--json`. */
export function withResultsOptions(command: Command): Command {
  return command
    .addOption(new Option("--csv", "print the results for a spreadsheet").conflicts("json"))
    .option("--json", "print the results as JSON");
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
  if (csv) return void system.stdout.write((await import("./csv.js")).standingsCsv(tournament));
  const games = await allGamesOf(client, tournament.code);
  const list = links.commandFor("tournament", "results", tournament.code, "--games");
  const details =
    games.length > 0 ? ["", ...crossTable(tournament, games), "", `Each game and its replay: ${list}`] : [];
  printTable(context, tournament, [...standingsTable(tournament), ...details]);
}

async function printGames(
  context: CommandContext,
  client: Client,
  tournament: TournamentSnapshot,
  { csv, json }: ResultsOptions,
): Promise<void> {
  const { output, links, system } = context;
  const games = await allGamesOf(client, tournament.code);
  const example = games.find(({ fault }) => fault) ?? games[0];
  if (json) for (const game of games) output.json(game);
  else if (csv) system.stdout.write((await import("./csv.js")).gamesCsv(games));
  else if (!example) printTable(context, tournament, ["No game has finished yet."]);
  else {
    const advice = `Go through one with: ${links.commandFor("replay", example.id)}`;
    printTable(context, tournament, [...gamesTable(games), "", advice]);
  }
}

function printTable({ system }: CommandContext, tournament: TournamentSnapshot, lines: string[]): void {
  system.stdout.write(`${[tournamentHeading(tournament), progressLine(tournament), "", ...lines].join("\n")}\n`);
}
