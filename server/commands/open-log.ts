import { setTimeout as sleep } from "node:timers/promises";
import { styleText } from "node:util";
import { plainText } from "@tictactoe/shared/text";
import { type Logger, pino } from "pino";

/** Past this many bytes waiting, lines are dropped: a slow or full log must not cost anybody a move. */
const MOST_WAITING = 4 * 1024 * 1024;
const LAST_WORDS_MS = 500;
const COLOURS = { debug: "dim", info: "green", warn: "yellow", error: "red" } as const;

/** The log on stdout: readable on a terminal, and JSON otherwise. */
export function openLog(level: string): Logger & { close(): Promise<void> } {
  const { stdout } = process;
  let isBroken = false;
  stdout.removeAllListeners("error").on("error", () => {
    isBroken = true;
  });
  const write = (line: string): void => {
    if (isBroken || stdout.writableLength > MOST_WAITING) return;
    stdout.write(stdout.isTTY ? readable(line) : line);
  };
  const close = async (): Promise<void> => {
    await Promise.race([new Promise((resolve) => stdout.write("", resolve)), sleep(LAST_WORDS_MS)]);
    // Whatever is left has no reader, and exiting must not wait for one.
    if (stdout.writableLength > 0) process.exit(0);
  };
  return Object.assign(pino({ level }, { write }), { close });
}

function readable(line: string): string {
  const { level, time, pid: _pid, hostname: _hostname, msg, err, ...fields } = JSON.parse(line);
  const name = level >= 50 ? "error" : level >= 40 ? "warn" : level >= 30 ? "info" : "debug";
  const label = process.env.NO_COLOR ? name.padEnd(5) : styleText(COLOURS[name], name.padEnd(5));
  const details = Object.entries({ ...fields, ...(err && { cause: err.message }) }).map(
    ([key, value]) => ` ${key}=${value}`,
  );
  return `${new Date(time).toTimeString().slice(0, 8)} ${label} ${plainText(msg + details.join(""))}\n`;
}
