import { styleText } from "node:util";
import { plainText } from "@tictactoe/shared/text";
import { type Logger, pino } from "pino";
import { openLogSink } from "./log-sink.js";

const COLOURS = { debug: "dim", info: "green", warn: "yellow", error: "red" } as const;

/** The log on stdout: readable on a terminal, and JSON otherwise. */
export function openLog(level: string): Logger & { close(): Promise<void> } {
  const sink = openLogSink();
  const write = (line: string): void => sink.write(process.stdout.isTTY ? readable(line) : line);
  return Object.assign(pino({ level }, { write }), { close: sink.close });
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
