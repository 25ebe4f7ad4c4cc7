import type { Command } from "commander";
import { addBotCommand } from "./bot.js";
import type { Environment } from "./environment.js";
import { addMatchCommand } from "./match.js";
import { addPastGameCommands } from "./past-games.js";
import { addPlayCommands } from "./play.js";
import { addPlayerCommands } from "./player.js";
import { addTournamentCommand } from "./tournament/index.js";
import { addWatchCommands } from "./watch.js";

export { isCode, isLink, withServerOptions } from "./options.js";
export { connectPlainly } from "./server-connector.js";
export { shellOf, shellQuote } from "./shell.js";
export type { Environment };

/** Adds every command for somebody who plays. */
export function addClientCommands(program: Command, environment: Environment): void {
  addPlayCommands(program, environment);
  addWatchCommands(program, environment);
  addPastGameCommands(program, environment);
  addBotCommand(program, environment);
  addMatchCommand(program, environment);
  addTournamentCommand(program, environment);
  addPlayerCommands(program, environment);
}
