import { type Command, InvalidArgumentError, Option } from "commander";
import { lookAt } from "../../view-models/followed-tournament.js";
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
  const command = clientCommand(
    parent,
    "results <code...>",
    "show the standings and who beat whom; of several, a season's table",
    [
      "tournament results TK7QX2M",
      "tournament results TK7QX2M --games",
      "tournament results TK7QX2M --ratings --csv --output grades.csv",
      "tournament results TK7QX2M TB4WN9C --csv",
    ],
  );
  withResultsOptions(command)
    .addOption(new Option("--games", "list the games instead, with their ids and faults").conflicts("ratings"))
    .action((targets: string[], options: ResultsOptions & { games?: boolean }) => {
      const codes = [...new Set(targets.map((target) => readTournament(command, target)))];
      if (codes.length > 1 && (options.games || options.ratings)) {
        throw new InvalidArgumentError("--games and --ratings are for one tournament. Give one code.");
      }
      return runCommand({ ...options, keepsStdout: true, givesUp: true }, environment, async (context) => {
        const client = await context.connect();
        const tournaments = await Promise.all(codes.map((code) => lookAt(client, code)));
        const { printGames, printSeason, printStandings } = await import("./print-results.js");
        const [tournament] = tournaments;
        if (!tournament || codes.length > 1) return printSeason(context, tournaments, options);
        if (options.csv && tournament.state !== "finished") context.output.say("It is not over, so these may change.");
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
