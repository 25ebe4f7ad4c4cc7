import { type Command, Option } from "commander";
import { runCommand } from "../context.js";
import type { Environment } from "../environment.js";
import { type CommonOptions, clientCommand, readTournament } from "../options.js";

/** The options that choose how results are printed. */
export interface ResultsOptions extends CommonOptions {
  csv?: boolean;
  ratings?: boolean;
  output?: string;
}

/** Adds `tournament results`. */
export function addResultsCommand(parent: Command, environment: Environment): void {
  const command = clientCommand(parent, "results <code>", "show the standings, and who beat whom", [
    "tournament results TK7QX2M",
    "tournament results TK7QX2M --games",
    "tournament results TK7QX2M --ratings --csv --output grades.csv",
  ]);
  withResultsOptions(command)
    .addOption(new Option("--games", "list the games instead, with their ids and faults").conflicts("ratings"))
    .action((target: string, options: ResultsOptions & { games?: boolean }) => {
      const code = readTournament(command, target);
      return runCommand({ ...options, keepsStdout: true, givesUp: true }, environment, async (context) => {
        const client = await context.connect();
        const tournament = await client.tournaments.watch(code);
        await client.tournaments.leave(code);
        if (options.csv && tournament.state !== "finished") context.output.say("It is not over, so these may change.");
        const { printGames, printStandings } = await import("./print-results.js");
        await (options.games ? printGames : printStandings)(context, client, tournament, options);
      });
    });
}

/** Adds the options that choose how results are printed. */
export function withResultsOptions(command: Command): Command {
  return command
    .addOption(new Option("--csv", "print the results for a spreadsheet").conflicts("json"))
    .option("--json", "print the results as JSON")
    .option("--ratings", "add each entrant's Elo, with a 95% interval")
    .option("--output <file>", "write the results to a file, in UTF-8");
}
