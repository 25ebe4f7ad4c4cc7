import type { Command } from "commander";
import { addBotCommand } from "./bot.js";
import type { Environment } from "./environment.js";
import { addHistoryCommand } from "./history.js";
import { addHomeCommand } from "./home.js";
import { addJoinCommand } from "./join.js";
import { addLinkCommand } from "./link.js";
import { addMatchCommand } from "./match.js";
import { addMovedCommand } from "./moved.js";
import { addPlayCommand } from "./play.js";
import { addPracticeCommand } from "./practice.js";
import { addReplayCommand } from "./replay.js";
import { addResumeCommand } from "./resume.js";
import { addRoomsCommand } from "./rooms.js";
import { addTournamentCommand } from "./tournament/index.js";
import { addWatchCommand } from "./watch.js";

export { isCode, isLink, withServerOptions } from "./options.js";
export { connectPlainly } from "./plain-connection.js";
export { shellOf, shellQuote } from "./shell.js";
export type { Environment };

/** Adds every command for somebody who plays. */
export function addClientCommands(program: Command, environment: Environment): void {
  for (const add of [
    addHomeCommand,
    addPlayCommand,
    addJoinCommand,
    addResumeCommand,
    addWatchCommand,
    addRoomsCommand,
    addHistoryCommand,
    addReplayCommand,
    addPracticeCommand,
    addBotCommand,
    addMatchCommand,
    addTournamentCommand,
    addLinkCommand,
    addMovedCommand,
  ]) {
    add(program, environment);
  }
}
