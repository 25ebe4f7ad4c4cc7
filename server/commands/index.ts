import type { Command } from "commander";
import { addAdminCommand } from "./admin.js";
import { addEngineCommand } from "./engine.js";
import type { ServerEnvironment } from "./options.js";
import { addServeCommand } from "./serve.js";
import { addStoreCommands } from "./stores.js";

export { parsePath } from "../support/locations.js";
export { loadComputer } from "./engine.js";
export { hostInTerminal, loadStoreCheck } from "./serve.js";
export type { ServerEnvironment };

/** Adds every command for somebody who hosts, and `engine`. */
export function addServerCommands(program: Command, environment: ServerEnvironment): void {
  addEngineCommand(program);
  addServeCommand(program, environment);
  addStoreCommands(program, environment);
  addAdminCommand(program, environment);
}
