// A log that is slow, paused or full must not cost anybody a move, so what it cannot take is dropped.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const MOST_WAITING_BYTES = 4 * 1024 * 1024;
const FLUSH_TIMEOUT_MS = 500;
const STDOUT = 1;

/** Where log lines go. */
interface LogSink {
  write(line: string): void;
  close(): Promise<void>;
}

/** Standard output, written without ever waiting for it. */
export function openLogSink(): LogSink {
  const { stdout } = process;
  stdout.removeAllListeners("error").on("error", () => {});
  if (stdout.isTTY) return direct(nonBlockingTerminal());
  if (fs.fstatSync(STDOUT).isFile()) return direct(STDOUT);
  return {
    write(line) {
      if (stdout.writable && stdout.writableLength < MOST_WAITING_BYTES) stdout.write(line);
    },
    async close() {
      await Promise.race([new Promise((resolve) => stdout.write("", resolve)), sleep(FLUSH_TIMEOUT_MS)]);
      // Whatever is left has no reader, and exiting must not wait for one.
      if (stdout.writableLength > 0) process.exit(0);
    },
  };
}

function direct(descriptor: number): LogSink {
  return {
    write(line) {
      try {
        fs.writeSync(descriptor, line);
      } catch {
        // This line is dropped.
      }
    },
    async close() {},
  };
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
