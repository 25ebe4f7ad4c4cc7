// `tournament`, with the commands that open one and change it.

import { plainText } from "@tictactoe/shared/text";
import { type Command, Option } from "commander";
import { TournamentsFile } from "../../identity/files.js";
import { findEntrant } from "../../line/prompts.js";
import { progressLine } from "../../line/tournament-reporter.js";
import { leavingAdvice, tournamentInvitation } from "../../terminal/share.js";
import { aligned } from "../../terminal/tournament-tables.js";
import { standingOf } from "../../view-models/followed-tournament.js";
import { notOrganiser, TournamentModel } from "../../view-models/tournament.js";
import { runCommand } from "../context.js";
import type { Environment } from "../environment.js";
import { type SettingsOptions, tournamentOptions, withSettingsOptions } from "../game-options.js";
import { type CommonOptions, clientCommand, readTournament } from "../options.js";
import { showTournament } from "../take-seat.js";
import { addResultsCommand } from "./results.js";
import { addRunCommand } from "./run.js";

/** Adds `tournament`, and the commands under it. */
export function addTournamentCommand(program: Command, environment: Environment): void {
  const parent = program
    .command("tournament")
    .description("run a tournament for people, programs or both")
    .addHelpText("after", "\nTo enter one or watch it, give its code or link to join, bot --join or watch.");
  const commands = [
    addNewCommand,
    addListCommand,
    addStartAndFinishCommands,
    addWithdrawCommand,
    addReplaceCommand,
    addResultsCommand,
    addRunCommand,
  ];
  for (const add of commands) add(parent, environment);
}

const SERVER_ENDS = "No server was running, so this one ends now. The tournament is kept for this computer's next.";

/** Adds `tournament new`. */
function addNewCommand(parent: Command, environment: Environment): void {
  const command = clientCommand(parent, "new", "open one, and show its code and link", [
    "tournament new --share --title Friday",
    "tournament new --format swiss --rounds 5 --clock 3+2 --share",
    "tournament new --format arena --minutes 15 --board ultimate --share",
    "tournament new --server games.example.org --json",
  ]);
  withSettingsOptions(command, "no limit unless given")
    .addOption(new Option("--json", "print the tournament as a line of JSON, and exit").conflicts(["share", "shareOn"]))
    .action((options: SettingsOptions) => {
      const wanted = tournamentOptions(options);
      return runCommand({ ...options, givesUp: options.json }, environment, async (context) => {
        const { output, links } = context;
        const client = await context.connectForScreen();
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

/** Adds `tournament list`, which asks no server. */
function addListCommand(parent: Command, environment: Environment): void {
  clientCommand(parent, "list", "show those that you have organised or entered from this computer", ["tournament list"])
    .option("--json", "print each as a line of JSON")
    .action((options: CommonOptions) =>
      runCommand(options, environment, async ({ output }) => {
        const kept = new TournamentsFile(environment.home).list();
        if (kept.length === 0) return output.say("You have not organised or entered a tournament from this computer.");
        if (options.json) {
          for (const each of kept) output.json(each);
          return;
        }
        const rows = kept.map(({ code, date, title = "", name, role, server = "this computer" }) =>
          [code, date, title, `${name} (${role})`, server].map((text) => plainText(text)),
        );
        output.say(...aligned([["Code", "Date", "Title", "You", "Server"], ...rows], []));
      }),
    );
}

/** Adds `tournament start` and `tournament finish`. */
function addStartAndFinishCommands(parent: Command, environment: Environment): void {
  const descriptions = [
    ["start", "begin the games; for its organiser"],
    ["finish", "pair nobody else, and let the games in progress end, or cancel before the start; for its organiser"],
  ] as const;
  for (const [name, description] of descriptions) {
    clientCommand(parent, `${name} <code>`, description, [`tournament ${name} TK7QX2M`]).action(
      (target: string, options: CommonOptions, command: Command) => {
        const code = readTournament(command, target);
        return runCommand({ ...options, givesUp: true }, environment, async (context) => {
          const client = await context.connect();
          const refusal = notOrganiser(await client.tournaments.watch(code), client, `${name} it`);
          if (refusal) throw new Error(refusal);
          const tournament = await client.tournaments[name](code);
          const hasStarted = name === "start" && tournament.state === "running";
          context.output.say(`${hasStarted ? `${code} has started. ` : ""}${progressLine(tournament)}`);
          if (context.isHosting && tournament.state !== "finished") context.output.say(SERVER_ENDS);
        });
      },
    );
  }
}

/** Adds `tournament withdraw`. */
function addWithdrawCommand(parent: Command, environment: Environment): void {
  clientCommand(parent, "withdraw <code> [name...]", "leave for good; its organiser may name anybody", [
    "tournament withdraw TK7QX2M",
    "tournament withdraw TK7QX2M Grace Hopper",
  ]).action((target: string, words: string[], options: CommonOptions, command: Command) => {
    const code = readTournament(command, target);
    return runCommand({ ...options, givesUp: true }, environment, async (context) => {
      const client = await context.connect();
      const tournament = await client.tournaments.watch(code);
      const { id, name } = client.player;
      const entrant = words.length > 0 ? findEntrant(tournament, words.join(" ")) : standingOf(tournament, id);
      if (typeof entrant === "string") throw new Error(entrant);
      if (!entrant) throw new Error(`${name} has not entered ${code}. To withdraw somebody else, add their name.`);
      const refusal = entrant.id !== id && notOrganiser(tournament, client, "withdraw somebody else");
      if (refusal) throw new Error(refusal);
      await client.tournaments.withdraw(code, entrant.id);
      context.output.say(`${plainText(entrant.name)} is withdrawn from ${code}.`);
    });
  });
}

/** Adds `tournament replace`. */
function addReplaceCommand(parent: Command, environment: Environment): void {
  const description = "give an entrant's place to their new device, which has entered; for its organiser";
  clientCommand(parent, "replace <code> <name> <new-name>", description, [
    'tournament replace TK7QX2M Zoë "Zoë 2"',
  ]).action((target: string, name: string, newName: string, options: CommonOptions, command: Command) => {
    const code = readTournament(command, target);
    return runCommand({ ...options, givesUp: true }, environment, async (context) => {
      const client = await context.connect();
      const tournament = await client.tournaments.watch(code);
      const [entrant, by] = [findEntrant(tournament, name), findEntrant(tournament, newName)];
      if (typeof entrant === "string") throw new Error(entrant);
      if (typeof by === "string") throw new Error(by);
      const {
        refusal,
        run,
        confirmation = "",
      } = new TournamentModel(client, tournament, false).replacement(entrant, by);
      if (refusal) throw new Error(refusal);
      await run?.();
      context.output.say(confirmation);
    });
  });
}
