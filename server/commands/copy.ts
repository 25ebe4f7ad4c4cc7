import { plainText } from "@tictactoe/shared/text";
import type { Command } from "commander";
import type { CopyOptions } from "../store/copy/copy-store.js";
import { isDetached } from "./detached.js";
import type { ServerEnvironment } from "./environment.js";
import { syncOption } from "./options.js";

const PROGRESS_EVERY_MS = 2000;

const PLURALS = { room: "rooms", tournament: "tournaments", game: "games", totals: "players' totals" };

const HELP = `
FROM and TO are each a SQLite file or a Redis URL. Stop the server first. FROM is never changed.

Examples:
  tictactoe copy rooms.db redis://localhost:6379
  tictactoe copy redis://localhost:6379 rooms.db`;

/** Adds `copy`. */
export function addCopyCommand(program: Command, stopped: ServerEnvironment["stopped"]): void {
  program
    .command("copy <from> <to>")
    .description("copy a whole store into an empty one")
    .addOption(syncOption("normal accepts a Redis that is not durable as TO"))
    .addHelpText("after", HELP)
    .action(async (from: string, to: string, { sync }: Pick<CopyOptions, "sync">) => {
      const { copyStore } = await import("../store/copy/copy-store.js");
      const stop = new AbortController();
      void stopped(isDetached() ? "SIGHUP" : undefined).then((signal) =>
        stop.abort(new Error(`Stopped by ${signal}.`)),
      );
      const result = await copyStore(from, to, {
        sync,
        signal: stop.signal,
        progress: progressPrinter(),
        damaged: (kind, name) => print(process.stderr, `Damaged, and not copied: ${kind} ${name}`),
      });
      print(process.stdout, `Copied ${result.from} to ${result.to}, and checked the copy.`);
      for (const [kind, count] of result.copied) print(process.stdout, `  ${PLURALS[kind]}: ${numeral(count)}`);
      if (result.damaged > 0) print(process.stdout, `  damaged, and left in the source: ${numeral(result.damaged)}`);
    });
}

/** Prints a line now and then, and one as each kind is done. */
function progressPrinter(): CopyOptions["progress"] {
  let printedAt = performance.now();
  return (step, kind, done, total) => {
    if (done < total && performance.now() < printedAt + PROGRESS_EVERY_MS) return;
    printedAt = performance.now();
    print(process.stderr, `${step} ${PLURALS[kind]}: ${numeral(done)} of ${numeral(total)}`);
  };
}

function print(stream: NodeJS.WriteStream, line: string): void {
  stream.write(`${plainText(line)}\n`);
}

function numeral(count: number): string {
  return count.toLocaleString("en");
}
