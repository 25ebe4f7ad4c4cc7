import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { styleText } from "node:util";
import { plainText } from "@tictactoe/shared/text";
import { type Logger, pino } from "pino";

const COLOURS = { debug: "dim", info: "green", warn: "yellow", error: "red" } as const;
const MOST_WAITING_BYTES = 4 * 1024 * 1024;
const FLUSH_TIMEOUT_MS = 500;
const STDOUT = 1;

/** The log on stdout: readable on a terminal, and JSON otherwise. */
export function openLog(level: string): Logger & { close(): Promise<void> } {
  const { stdout } = process;
  stdout.removeAllListeners("error").on("error", () => {});
  const descriptor = stdout.isTTY ? nonBlockingTerminal() : fs.fstatSync(STDOUT).isFile() && STDOUT;
  const write = (line: string): void => {
    try {
      if (descriptor) fs.writeSync(descriptor, stdout.isTTY ? readable(line) : line);
      else if (stdout.writable && stdout.writableLength < MOST_WAITING_BYTES) stdout.write(line);
    } catch {
      // A log that is slow, paused or full must not cost anybody a move, so what it cannot take is dropped.
    }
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

/** Gives a pipe a moment to take what waits. Whatever is then left has no reader, and exiting must not wait for one. */
async function close(): Promise<void> {
  const { stdout } = process;
  if (stdout.writableLength === 0) return;
  await Promise.race([new Promise((resolve) => stdout.write("", resolve)), sleep(FLUSH_TIMEOUT_MS)]);
  if (stdout.writableLength > 0) process.exit(0);
}

/** Node's own writes to a terminal block while it is paused with Ctrl-S. */
function nonBlockingTerminal(): number {
  const { O_WRONLY, O_NONBLOCK, O_NOCTTY } = fs.constants;
  try {
    return fs.openSync("/dev/stdout", O_WRONLY | O_NONBLOCK | O_NOCTTY);
  } catch {
    return STDOUT;
  }
}
