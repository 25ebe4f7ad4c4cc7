// `tournament`, and the commands under it. What lays out tables is slow to load, so each imports that as it runs.
import type { Standing } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError, Option } from "commander";
import { keptTournaments } from "../../identity/files.js";
import { actionFor, findEntrant } from "../../line/prompts.js";
import { Output } from "../../terminal/output.js";
import { leavingAdvice, tournamentInvitation } from "../../terminal/share.js";
import type { Action } from "../../view-models/model.js";
import { lookAt, standingOf } from "../../view-models/standings.js";
import { TournamentModel } from "../../view-models/tournament.js";
import { type CommandContext, runConnected } from "../context.js";
import type { Environment } from "../environment.js";
import { type SettingsOptions, tournamentOptions, withSettingsOptions } from "../game-options.js";
import { type CommonOptions, clientCommand, readTournament, withSaveOption } from "../options.js";
import { showTournament } from "../take-seat.js";
import type { Format } from "./print-results.js";
import type { RunOptions } from "./run.js";

/** Changes a tournament. `words` are the arguments after its code. */
type Change = (context: CommandContext, model: TournamentModel, words: string[]) => Promise<void>;

const SERVER_ENDS = "No server was running, so this one ends now. The tournament is kept for this computer's next.";
const ROSTER_HELP = `
Each line of a roster is NAME: COMMAND, or NAME (PROTOCOL): COMMAND, or NAME (computer): LEVEL.
A .csv or .tsv has those in columns.`;

/** Adds `tournament`. */
export function addTournamentCommand(program: Command, environment: Environment): void {
  const parent = program
    .command("tournament")
    .description("run a tournament for people, programs or both")
    .addHelpText("after", "\nTo enter one or watch it, give its code or link to join, bot --join or watch.");
  for (const add of [addNew, addList, addChanges, addResults, addRun]) add(parent, environment);
}

function addNew(parent: Command, environment: Environment): void {
  const command = clientCommand(parent, "new", "open one, and show its code and link", [
    "tournament new --share --title Friday",
    "tournament new --format swiss --rounds 5 --clock 3+2 --share",
    "tournament new --format arena --minutes 15 --board ultimate --share",
    "tournament new --server games.example.org --json",
  ]);
  withSettingsOptions(command, "no limit unless given", "none unless given")
    .addOption(new Option("--json", "print the tournament as a line of JSON, and exit").conflicts(["share", "shareOn"]))
    .action((options: SettingsOptions) => {
      const wanted = tournamentOptions(options);
      return runConnected({ ...options, givesUp: options.json }, environment, async (context, client) => {
        const { output, links } = context;
        const tournament = await client.tournaments.create(wanted);
        if (options.json) {
          output.json(tournament);
          return output.say(context.isHosting ? SERVER_ENDS : leavingAdvice(false));
        }
        const invitation = tournamentInvitation(links, client, tournament.code);
        if (context.wantsScreen) invitation.push(leavingAdvice(context.isHosting));
        return showTournament(context, client, tournament, { enter: false, invitation });
      });
    });
}

/** It asks no server. */
function addList(parent: Command, environment: Environment): void {
  const description = "show those that you have organised or entered from this computer";
  clientCommand(parent, "list", description, ["tournament list"]).action(async () => {
    const output = new Output(environment.system);
    const kept = keptTournaments(environment.home);
    if (kept.length === 0) return output.say("You have not organised or entered a tournament from this computer.");
    const rows = kept.map(({ code, date, title = "", name, role, server = "this computer" }) =>
      [code, date, title, `${name} (${role})`, server].map((text) => plainText(text)),
    );
    const { aligned } = await import("../../terminal/tournament-tables.js");
    output.say(...aligned([["Code", "Date", "Title", "You", "Server"], ...rows], []));
  });
}

function addChanges(parent: Command, environment: Environment): void {
  const add = (usage: string, change: Change, description: string, ...examples: string[]): void => {
    const command = clientCommand(parent, usage, description, examples).action(() => {
      const [target = "", ...words] = command.args;
      const code = readTournament(command, target);
      return runConnected({ ...command.opts(), givesUp: true }, environment, async (context, client) => {
        await change(context, new TournamentModel(client, await client.tournaments.watch(code), false), words);
      });
    });
  };
  add("start <code>", organise("start"), "begin the games; for its organiser", "tournament start TK7QX2M");
  add(
    "finish <code>",
    organise("finish"),
    "pair nobody else, and let the games in progress end, or cancel before the start; for its organiser",
    "tournament finish TK7QX2M",
  );
  add(
    "withdraw <code> [name...]",
    withdraw,
    "leave for good; its organiser may name anybody",
    "tournament withdraw TK7QX2M",
    "tournament withdraw TK7QX2M Grace Hopper",
  );
  add(
    "replace <code> <name> <new-name>",
    replace,
    "give an entrant's place to their new device, which has entered; for its organiser",
    'tournament replace TK7QX2M Zoë "Zoë 2"',
  );
}

function organise(verb: "start" | "finish"): Change {
  return async ({ output, isHosting }, { client, state, actions }) => {
    const { progressLine } = await import("../../line/tournament-reporter.js");
    await perform(actionFor(verb, actions));
    const tournament = client.tournaments.latest(state.tournament.code) ?? state.tournament;
    const hasStarted = verb === "start" && tournament.state === "running";
    output.say(`${hasStarted ? `${tournament.code} has started. ` : ""}${progressLine(tournament)}`);
    if (isHosting && tournament.state !== "finished") output.say(SERVER_ENDS);
  };
}

const withdraw: Change = async ({ output }, model, words) => {
  const { id, name } = model.client.player;
  const { tournament } = model.state;
  const entrant = words.length > 0 ? entrantNamed(model, words.join(" ")) : standingOf(tournament, id);
  if (!entrant)
    throw new Error(`${name} has not entered ${tournament.code}. To withdraw somebody else, add their name.`);
  await perform(model.withdrawal(entrant));
  output.say(`${plainText(entrant.name)} is withdrawn from ${tournament.code}.`);
};

const replace: Change = async ({ output }, model, [name = "", newName = ""]) => {
  const action = model.replacement(entrantNamed(model, name), entrantNamed(model, newName));
  await perform(action);
  output.say(action.confirmation ?? "");
};

function entrantNamed(model: TournamentModel, name: string): Standing {
  const entrant = findEntrant(model.state.tournament, name);
  if (typeof entrant === "string") throw new Error(entrant);
  return entrant;
}

async function perform(action: Action | undefined): Promise<void> {
  if (action?.refusal) throw new Error(action.refusal);
  await action?.run?.();
}

function addResults(parent: Command, environment: Environment): void {
  const description = "show the standings and who beat whom; of several, a season's table";
  const command = clientCommand(parent, "results <code...>", description, [
    "tournament results TK7QX2M",
    "tournament results TK7QX2M --games",
    "tournament results TK7QX2M --ratings --csv --output grades.csv",
    "tournament results TK7QX2M TB4WN9C --csv",
  ]);
  withResultsOptions(command)
    .addOption(new Option("--games", "list the games instead, with their ids and faults").conflicts("ratings"))
    .action((targets: string[], options: CommonOptions & Format & { games?: boolean }) => {
      const codes = [...new Set(targets.map((target) => readTournament(command, target)))];
      if (codes.length > 1 && (options.games || options.ratings)) {
        throw new InvalidArgumentError("--games and --ratings are for one tournament. Give one code.");
      }
      return runConnected({ ...options, keepsStdout: true, givesUp: true }, environment, async (context, client) => {
        const tournaments = await Promise.all(codes.map((code) => lookAt(client, code)));
        const { printGames, printSeason, printStandings } = await import("./print-results.js");
        const [tournament] = tournaments;
        if (!tournament || codes.length > 1) return printSeason(context, tournaments, options);
        if (options.csv && tournament.state !== "finished") context.output.say("It is not over, so these may change.");
        await (options.games ? printGames : printStandings)(context, client, tournament, options);
      });
    });
}

function addRun(parent: Command, environment: Environment): void {
  const command = clientCommand(parent, "run <roster>", "play a file of programs against each other", [
    "tournament run roster.txt",
    "tournament run roster.txt --games 10 --turn-seconds 2 --csv --output grades.csv",
    "tournament run roster.txt --join TK7QX2M",
  ]);
  const usualOpenings = "the default for more than two games a pair, unless somebody speaks codingame";
  withSettingsOptions(command, "one less than this computer's cores unless given", usualOpenings);
  withSaveOption(withResultsOptions(command))
    .option("--join <code>", "carry on with one that was interrupted; it keeps its settings")
    .option("--roster-only", "withdraw anybody else who enters; the default without --join")
    .addHelpText("after", ROSTER_HELP)
    .action(async (file: string, options: RunOptions) => {
      const join = options.join === undefined ? undefined : readTournament(command, options.join);
      const { runRoster } = await import("./run.js");
      await runRoster(file, { ...options, join, rosterOnly: options.rosterOnly || !join }, environment);
    });
}

function withResultsOptions(command: Command): Command {
  return command
    .addOption(new Option("--csv", "print the results for a spreadsheet").conflicts("json"))
    .option("--json", "print the results as JSON")
    .option("--ratings", "add each entrant's Elo, with a 95% interval")
    .option("--output <file>", "write the results to a file, in UTF-8");
}
