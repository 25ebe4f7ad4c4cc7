import type { Command } from "commander";
import { addAdminCommand } from "./admin.js";
import { addBackupCommands } from "./backup.js";
import { addCopyCommand } from "./copy.js";
import type { ServerEnvironment } from "./environment.js";
import { defaultStore } from "./options.js";
import { addServeCommand } from "./serve.js";

export { parsePath } from "../paths.js";
export { adminSecretFor } from "./admin-secret.js";
export type { ServerEnvironment };
export { defaultStore };

/** Adds every command for somebody who hosts. */
export function addServerCommands(program: Command, environment: ServerEnvironment): void {
  addServeCommand(program, environment.home, environment.stopped);
  addBackupCommands(program, environment.home);
  addCopyCommand(program, environment.stopped);
  addAdminCommand(program, environment);
}

/** Loads a check of whether a server is using the store in a data folder. */
export async function loadStoreCheck(home: string): Promise<() => boolean> {
  const { isInUse } = await import("../store/sqlite/is-in-use.js");
  return () => isInUse(defaultStore(home));
}
