import type { Command } from "commander";
import { addAdminCommand } from "./admin.js";
import type { ServerEnvironment } from "./environment.js";
import { addServeCommand } from "./serve.js";
import { addBackupCommands, addCopyCommand } from "./stores.js";

export { parsePath } from "../support/locations.js";
export { hostInTerminal, loadStoreCheck } from "./serve.js";
export type { ServerEnvironment };

/** Adds every command for somebody who hosts. */
export function addServerCommands(program: Command, environment: ServerEnvironment): void {
  addServeCommand(program, environment.home, environment.stopped);
  addBackupCommands(program, environment.home);
  addCopyCommand(program, environment.stopped);
  addAdminCommand(program, environment);
}
