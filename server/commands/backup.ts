import type { Command } from "commander";
import { storeOf, storeOption } from "./options.js";

/** Adds `backup`. */
export function addBackupCommand(program: Command, home: string): void {
  program
    .command("backup <file>")
    .description("copy the server's SQLite file, safely, even while it runs")
    .addOption(storeOption(home, "the SQLite file to copy"))
    .addHelpText(
      "after",
      "\nExamples:\n  tictactoe backup monday.db\n  tictactoe backup monday.db --store /srv/rooms.db",
    )
    .action(async (file: string, _options: object, command: Command) => {
      const { backUp } = await import("../store/sqlite/back-up.js");
      backUp(storeOf(command), file);
      process.stdout.write(`Backed up to ${file}\n`);
    });
}
