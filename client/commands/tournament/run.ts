import path from "node:path";
import { GAMES_PER_PAIR, type TournamentOptions, type TournamentSnapshot } from "@tictactoe/shared/protocol";
import { RulesEngine } from "@tictactoe/shared/rules";
import { comparableName, plainText } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError } from "commander";
import type { Client } from "../../api/client.js";
import { prepareToSave } from "../../bot/saved-games.js";
import { giveUpAfterOutage } from "../../line/line-game.js";
import { prepareFile } from "../../terminal/files.js";
import { tournamentHeading, watchingInvitation } from "../../terminal/share.js";
import { type CommandContext, runCommand } from "../context.js";
import type { Environment } from "../environment.js";
import { type SettingsOptions, tournamentOptions, withSettingsOptions } from "../game-options.js";
import { clientCommand, readTournament, usualConcurrency, withSaveOption } from "../options.js";
import { type ResultsOptions, withResultsOptions } from "./results.js";
import type { RosterEntry } from "./roster.js";

interface RunOptions extends SettingsOptions, ResultsOptions {
  join?: string;
  rosterOnly?: boolean;
  save?: string;
}

/** A roster, and the tournament that it is to play: the code of one to carry on with, or the settings of a new one. */
interface Run {
  readonly file: string;
  readonly roster: readonly RosterEntry[];
  readonly code: string | undefined;
  readonly settings: TournamentOptions;
}

const USUAL_OPENINGS = "the default for more than two games a pair, unless somebody speaks codingame";
const TOO_LATE_TO_ENTER =
  "This tournament has finished. To grade a program that did not run, correct it and run the roster again without --join.";
const ROSTER_HELP = `
Each line of a roster is NAME: COMMAND, or NAME (PROTOCOL): COMMAND, or NAME (computer): LEVEL.
A .csv or .tsv has those in columns.`;

/** Adds `tournament run`. */
export function addRunCommand(parent: Command, environment: Environment): void {
  const command = clientCommand(parent, "run <roster>", "play a file of programs against each other", [
    "tournament run roster.txt",
    "tournament run roster.txt --games 10 --turn-seconds 2 --csv --output grades.csv",
    "tournament run roster.txt --join TK7QX2M",
  ]);
  withSaveOption(
    withResultsOptions(
      withSettingsOptions(command, "one less than this computer's cores unless given", USUAL_OPENINGS),
    ),
  )
    .option("--join <code>", "carry on with one that was interrupted; it keeps its settings")
    .option("--roster-only", "withdraw anybody else who enters; the default without --join")
    .addHelpText("after", ROSTER_HELP)
    .action(async (file: string, options: RunOptions) => {
      const code = options.join === undefined ? undefined : readTournament(command, options.join);
      const asked = tournamentOptions(options);
      const conditions = code ? undefined : { rules: new RulesEngine(asked.rules).rules, openings: asked.openings };
      const { readRoster } = await import("./roster.js");
      const roster = await readRoster(file, (line) => environment.system.stderr.write(`${line}\n`), conditions);
      const wouldRepeat = (asked.games ?? 0) > GAMES_PER_PAIR.default;
      const isBalanced = wouldRepeat && roster.every(({ bot }) => bot.protocol !== "codingame");
      const openings = asked.openings ?? (isBalanced ? "balanced" : "none");
      const settings = { ...asked, openings, concurrency: asked.concurrency ?? usualConcurrency() };
      const run = { file, roster, code, settings };
      prepareFiles(run, options);
      return runCommand({ ...options, keepsStdout: true }, environment, (context) => play(context, run, options));
    });
}

function prepareFiles({ file, roster }: Run, { save, output }: RunOptions): void {
  if (output !== undefined && path.resolve(output) === path.resolve(file)) {
    throw new InvalidArgumentError("--output names the roster, which it would overwrite. Give another file.");
  }
  if (save !== undefined) prepareToSave(save, roster);
  if (output !== undefined) prepareFile(output);
}

async function play(context: CommandContext, run: Run, options: RunOptions): Promise<void> {
  const { output, links } = context;
  // Loaded only now, so that other commands start without it.
  const { playRoster } = await import("./play-roster.js");
  const { refuseLines, unplayableIn } = await import("./roster.js");
  const client = await context.connect();
  const first = await (run.code ? client.tournaments.watch(run.code) : client.tournaments.create(run.settings));
  refuseLines(run.file, unplayableIn(run.roster, first), (line) => output.say(line));
  const isRosterOnly = !run.code || options.rosterOnly === true;
  const flags = [...(isRosterOnly ? ["--roster-only"] : []), ...optionsToRepeat(options)];
  const words = ["run", path.resolve(run.file), "--join", first.code, "--name", client.player.name, ...flags];
  // The shell does not say where it sends the output, so the command cannot hold that.
  const redirect =
    context.system.stdout.isTTY || options.output
      ? ""
      : "Put your > FILE after this command again, or the results go to the screen. ";
  const carryOn = `${redirect}Carry on with: ${links.commandFor("tournament", ...words)}`;
  if (first.state === "finished") return printResults(context, client, first, run.roster, options);

  output.say(tournamentHeading(first), ...watchingInvitation(links, client, first.code), `Interrupted? ${carryOn}`);
  const stop = new AbortController();
  const givenUp = giveUpAfterOutage(client, () => true, carryOn);
  const failures: string[] = [];
  const onDidNotRun = (name: string, why: string): void => void failures.push(plainText(`${name} did not run. ${why}`));
  const concurrency = options.concurrency ?? usualConcurrency();
  const rosterRun = { roster: run.roster, isRosterOnly, save: options.save, concurrency, onDidNotRun };
  const playing = playRoster(context, client, first, rosterRun, stop.signal);
  const last = await Promise.race([playing, context.stopped, givenUp]).finally(() => stop.abort());
  if (!last) return output.say(`Stopped before the end. ${carryOn}`);
  await printResults(context, client, last, run.roster, options, failures);
}

/** The options that `run --join` needs again, since the tournament does not keep them. */
export function optionsToRepeat(options: RunOptions): string[] {
  const { share, shareOn } = options;
  return [
    ...(["csv", "json", "ratings"] as const).flatMap((flag) => (options[flag] ? `--${flag}` : [])),
    ...(["save", "output"] as const).flatMap((flag) =>
      options[flag] ? [`--${flag}`, path.resolve(options[flag])] : [],
    ),
    ...(share ? (shareOn ? ["--share-on", shareOn] : ["--share"]) : []),
  ];
}

/** Prints the standings, what to do about programs that did not run, and how to save what was meant for a file. */
async function printResults(
  context: CommandContext,
  client: Client,
  tournament: TournamentSnapshot,
  roster: readonly RosterEntry[],
  options: RunOptions,
  failures: readonly string[] = [],
): Promise<void> {
  const { printStandings } = await import("./print-results.js");
  const entered = tournament.standings.map(({ name }) => comparableName(name));
  const absent = roster.map(({ name }) => name).filter((name) => !entered.includes(comparableName(name)));
  await printStandings(context, client, tournament, options, absent);
  if (absent.length > 0) context.output.say(...failures, TOO_LATE_TO_ENTER);
  const format = (["csv", "json"] as const).find((each) => options[each]);
  if (!format || options.output || !context.system.stdout.isTTY) return;
  const command = context.links.commandFor("tournament", "results", tournament.code, `--${format}`);
  context.output.say(`No file was written. Save the results with: ${command} --output grades.${format}`);
}
