import type { Command } from "commander";
import type { Environment } from "../environment.js";
import { addNewCommand, addStartAndFinishCommands, addWithdrawCommand } from "./organise.js";
import { addResultsCommand } from "./results.js";
import { addRunCommand } from "./run.js";

/** Adds `tournament`, and the commands under it. */
export function addTournamentCommand(program: Command, environment: Environment): void {
  const parent = program
    .command("tournament")
    .description("run a tournament for people, programs or both")
    .addHelpText("after", "\nTo enter one or watch it, give its code or link to join, bot --join or watch.");
  for (const add of [addNewCommand, addStartAndFinishCommands, addWithdrawCommand, addResultsCommand, addRunCommand]) {
    add(parent, environment);
  }
}
