import type { Command } from "commander";
import type { Environment } from "./environment.js";
import { addHomeCommand } from "./home.js";
import { addJoinCommand } from "./join.js";
import { addPlayCommand } from "./play.js";
import { addResumeCommand } from "./resume.js";
import { addRoomsCommand } from "./rooms.js";
import { addWatchCommand } from "./watch.js";

export type { Environment };

/** Adds every command that talks to a server. */
export function addClientCommands(program: Command, environment: Environment): void {
  for (const add of [
    addHomeCommand,
    addPlayCommand,
    addJoinCommand,
    addResumeCommand,
    addWatchCommand,
    addRoomsCommand,
  ]) {
    add(program, environment);
  }
}
