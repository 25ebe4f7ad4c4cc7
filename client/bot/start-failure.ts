// Why a program did not start. The system says "no such file" also of a script whose interpreter is missing.
import { existsSync } from "node:fs";
import { open, stat } from "node:fs/promises";
import path from "node:path";
import { codeOf, messageOf, quote } from "@tictactoe/shared/text";
import type { BotCommand } from "./bot.js";

const CAUSES = new Map([
  ["ENOENT", "there is no such program"],
  ["EACCES", "it is not marked as executable"],
]);

/** The message for a command that the system refused to run. */
export async function cannotRun(command: BotCommand, error: unknown): Promise<string> {
  const code = codeOf(error) ?? messageOf(error);
  if ("shell" in command) return `Cannot run ${quote(command.shell)} in ${quote(command.cwd)} (${code}).`;
  const [name = ""] = command;
  const advice = name.includes(" ") ? "Leave out the quotes" : "Name what runs it too";
  return (
    (code === "ENOENT" && (await badFirstLine(command))) ||
    `Cannot run ${quote(name)} (${CAUSES.get(code) ?? code}). ${advice}, as in: bot -- python3 my_bot.py`
  );
}

/** The message for a script whose `#!` line keeps it from running; `undefined` for any other command. */
export async function badFirstLine(command: BotCommand): Promise<string | undefined> {
  const [name = ""] = "shell" in command ? command.shell.trim().split(/\s/) : command;
  if (!name.includes("/")) return undefined;
  const start = await startOf(path.resolve("shell" in command ? command.cwd : "", name));
  const [line = "", mark, interpreter] = /^(\ufeff)?#![ \t]*(\S+)[^\n]*/.exec(start) ?? [];
  const because = (cause: string): string => `Cannot run ${quote(name)}: its first line ${cause}`;
  if (mark) return because("starts with a byte-order mark. Save it as UTF-8 without one.");
  if (line.endsWith("\r")) return because("has a Windows line ending (CRLF). Save it with LF line endings.");
  if (interpreter && !existsSync(interpreter)) return because(`names ${quote(interpreter)}, which does not exist.`);
  return undefined;
}

/** The first characters of a file; none if it cannot be read. */
async function startOf(file: string): Promise<string> {
  const isFile = (await stat(file).catch(() => undefined))?.isFile();
  const handle = isFile && (await open(file).catch(() => undefined));
  if (!handle) return "";
  const { buffer, bytesRead } = await handle.read().finally(() => handle.close());
  return buffer.toString("utf8", 0, bytesRead);
}
