import type { Command } from "commander";
import { storeOf, storeOption } from "./options.js";

/** Adds `backup` and `restore`. */
export function addBackupCommands(program: Command, home: string): void {
  program
    .command("backup <file>")
    .description("copy the server's SQLite file, safely, even while it runs")
    .addOption(storeOption(home, "the SQLite file to copy"))
    .addHelpText(
      "after",
      "\nExamples:\n  tictactoe backup monday.db\n  tictactoe backup monday.db --store /srv/rooms.db",
    )
    .action(async (file: string, _options: object, command: Command) => {
      const { backUp } = await import("../store/sqlite/backups.js");
      const store = storeOf(command);
      backUp(store, file);
      process.stdout.write(`Backed up ${store} to ${file}\n`);
    });
  program
    .command("restore <file>")
    .description("put a backup in the place of a stopped server's SQLite file, and keep the old one")
    .addOption(storeOption(home, "the SQLite file to replace"))
    .addHelpText("after", "\nExamples:\n  tictactoe restore monday.db\n  tictactoe restore - <monday.db")
    .action(async (file: string, _options: object, command: Command) => {
      const { restore } = await import("../store/sqlite/backups.js");
      const store = storeOf(command);
      const kept = await restore(file, store, process.stdin);
      process.stdout.write(`Restored ${store}\n${kept ? `The store that it replaced is now ${kept}\n` : ""}`);
    });
}
