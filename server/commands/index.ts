import type { Command } from "commander";
import { addBackupCommand } from "./backup.js";
import { addCopyCommand } from "./copy.js";
import type { ServerEnvironment } from "./environment.js";
import { addServeCommand } from "./serve.js";

export { parsePath } from "../paths.js";
export { defaultStore } from "./options.js";

/** Adds every command for somebody who hosts. */
export function addServerCommands(program: Command, environment: ServerEnvironment): void {
  addServeCommand(program, environment.home, environment.stopped);
  addBackupCommand(program, environment.home);
  addCopyCommand(program, environment.stopped);
}
