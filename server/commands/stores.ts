// The commands that work on a whole store: backup, restore and copy.

import { plainText } from "@tictactoe/shared/text";
import type { Command } from "commander";
import type { CopyOptions } from "../admin/copy.js";
import { SETTINGS } from "../support/settings.js";
import { isDetached, type ServerEnvironment, settingOption, storeOf, storeOption } from "./options.js";

const PROGRESS_EVERY_MS = 2000;

const KINDS = ["room", "tournament", "game", "totals"] as const;
const PLURALS = { room: "rooms", tournament: "tournaments", game: "games", totals: "players' totals" };

const COPY_HELP = `
FROM and TO are each a SQLite file or a Redis URL. Stop the server first. FROM is never changed.

Examples:
  tictactoe copy rooms.db redis://localhost:6379
  tictactoe copy redis://localhost:6379 rooms.db`;

/** Adds `backup`, `restore` and `copy`. */
export function addStoreCommands(program: Command, { home, stopped }: ServerEnvironment): void {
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
      console.log(`Backed up ${store} to ${file}`);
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
      console.log(`Restored ${store}${kept ? `\nThe store that it replaced is now ${kept}` : ""}`);
    });
  program
    .command("copy <from> <to>")
    .description("copy a whole store into an empty one")
    .addOption(settingOption("sync", SETTINGS.sync, "normal accepts a Redis that is not durable as TO"))
    .addHelpText("after", COPY_HELP)
    .action(async (from: string, to: string, { sync }: Pick<CopyOptions, "sync">) => {
      const { copyStore } = await import("../admin/copy.js");
      const stop = new AbortController();
      void stopped(isDetached() ? "SIGHUP" : undefined).then((signal) =>
        stop.abort(new Error(`Stopped by ${signal}.`)),
      );
      const result = await copyStore(from, to, {
        sync,
        signal: stop.signal,
        progress: progressPrinter(),
        damaged: (kind, name) => console.error(`Damaged, and not copied: ${kind} ${plainText(name)}`),
      });
      console.log(plainText(`Copied ${result.from} to ${result.to}, and checked the copy.`));
      for (const kind of KINDS) console.log(`  ${PLURALS[kind]}: ${numeral(result.copied[kind])}`);
      if (result.damaged > 0) console.log(`  damaged, and left in the source: ${numeral(result.damaged)}`);
    });
}

/** Prints a line now and then, and one as each kind is done. */
function progressPrinter(): CopyOptions["progress"] {
  let printedAt = performance.now();
  return (step, kind, done, isFinished) => {
    if (!isFinished && performance.now() < printedAt + PROGRESS_EVERY_MS) return;
    printedAt = performance.now();
    console.error(`${step} ${PLURALS[kind]}: ${numeral(done)}`);
  };
}

function numeral(count: number): string {
  return count.toLocaleString("en");
}
