import { availableParallelism } from "node:os";
import path from "node:path";
import type { TournamentOptions, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { RulesEngine } from "@tictactoe/shared/rules";
import type { Command } from "commander";
import type { Client } from "../../api/client.js";
import { giveUpAfterOutage } from "../../line/play-in-lines.js";
import { tournamentHeading, watchingInvitation } from "../../terminal/share-links.js";
import { type CommandContext, runCommand } from "../context.js";
import type { Environment } from "../environment.js";
import { type SettingsOptions, tournamentOptions, withSettingsOptions } from "../game-options.js";
import { clientCommand, readTournament } from "../options.js";
import { type ResultsOptions, withResultsOptions } from "./results.js";
import { type RosterEntry, readRoster, refuseLines, unplayableIn } from "./roster.js";

interface RunOptions extends SettingsOptions, ResultsOptions {
  join?: string;
  rosterOnly?: boolean;
}

/** A roster, and the tournament that it is to play: the code of one to carry on with, or the settings of a new one. */
interface Run {
  readonly file: string;
  readonly roster: readonly RosterEntry[];
  readonly code: string | undefined;
  readonly settings: TournamentOptions;
}

/** Adds `tournament run`. */
export function addRunCommand(parent: Command, environment: Environment): void {
  const command = clientCommand(parent, "run <roster>", "play a file of programs against each other", [
    "tournament run roster.txt",
    "tournament run roster.txt --games 10 --turn-seconds 2 --csv > grades.csv",
    "tournament run roster.txt --join TK7QX2M",
  ]);
  withResultsOptions(withSettingsOptions(command, "one less than this computer's cores unless given"))
    .option("--join <code>", "carry on with one that was interrupted; it keeps its settings")
    .option("--roster-only", "withdraw anybody else who enters; the default without --join")
    .addHelpText("after", "\nEach line of a roster is NAME: COMMAND, or NAME (PROTOCOL): COMMAND.")
    .action(async (file: string, options: RunOptions) => {
      const code = options.join === undefined ? undefined : readTournament(command, options.join);
      // One program thinks in each game, and one core is left for this process and the server.
      const concurrency = options.concurrency ?? Math.max(1, availableParallelism() - 1);
      const settings = { ...tournamentOptions(options), concurrency };
      const rules = code ? undefined : new RulesEngine(settings.rules).rules;
      const roster = await readRoster(file, (line) => environment.system.stderr.write(`${line}\n`), rules);
      const run = { file, roster, code, settings };
      return runCommand({ ...options, keepsStdout: true }, environment, (context) => play(context, run, options));
    });
}

async function play(context: CommandContext, run: Run, options: RunOptions): Promise<void> {
  const { output, links } = context;
  // Loaded only now, so that other commands start without it.
  const { playRoster } = await import("./play-roster.js");
  const client = await context.connect();
  const first = await (run.code ? client.tournaments.watch(run.code) : client.tournaments.create(run.settings));
  refuseLines(run.file, unplayableIn(run.roster, first.rules), (line) => output.say(line));
  const isRosterOnly = !run.code || options.rosterOnly === true;
  const flags = [...(isRosterOnly ? ["--roster-only"] : []), ...optionsToRepeat(options)];
  const words = ["run", path.resolve(run.file), "--join", first.code, "--name", client.player.name, ...flags];
  // The shell does not say where it sends the output, so the command cannot hold that.
  const redirect = context.system.stdout.isTTY
    ? ""
    : "Put your > FILE after this command again, or the results go to the screen. ";
  const carryOn = `${redirect}Carry on with: ${links.commandFor("tournament", ...words)}`;
  if (first.state === "finished") return printResults(context, client, first, options);

  output.say(tournamentHeading(first), ...watchingInvitation(links, client, first.code), `Interrupted? ${carryOn}`);
  const stop = new AbortController();
  const givenUp = giveUpAfterOutage(client, () => true, carryOn);
  const playing = playRoster(context, client, first, { roster: run.roster, isRosterOnly }, stop.signal);
  const last = await Promise.race([playing, context.stopped, givenUp]).finally(() => stop.abort());
  if (last) await printResults(context, client, last, options);
  else output.say(`Stopped before the end. ${carryOn}`);
}

/** The options that `run --join` needs again, since the tournament does not keep them. */
export function optionsToRepeat({ csv, json, share, shareOn }: RunOptions): string[] {
  const sharing = shareOn ? ["--share-on", shareOn] : ["--share"];
  return [...(csv ? ["--csv"] : []), ...(json ? ["--json"] : []), ...(share ? sharing : [])];
}

/** Prints the standings and, if they were meant for a file but went to the screen, how to save them. */
async function printResults(
  context: CommandContext,
  client: Client,
  tournament: TournamentSnapshot,
  options: RunOptions,
): Promise<void> {
  const { printStandings } = await import("./print-results.js");
  await printStandings(context, client, tournament, options);
  const format = (["csv", "json"] as const).find((each) => options[each]);
  if (!format || !context.system.stdout.isTTY) return;
  const command = context.links.commandFor("tournament", "results", tournament.code, `--${format}`);
  context.output.say(`No file was written. Save the results with: ${command} > grades.${format}`);
}
