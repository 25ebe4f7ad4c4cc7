// Writes commands so that they can be pasted into the user's shell.
import { plainText } from "@tictactoe/shared/text";
import type { System } from "../terminal/system.js";
import type { Environment } from "./environment.js";

/** `windows` is both cmd and PowerShell. A program cannot tell them apart, since npm starts it through cmd. */
export type Shell = "posix" | "windows";

/** The shell that the user is likely to be typing in. Git Bash sets `MSYSTEM`, and Cygwin a path in `SHELL`. */
export function shellOf({ platform, env }: Pick<System, "platform" | "env">): Shell {
  return platform === "win32" && !env.MSYSTEM && !env.SHELL?.startsWith("/") ? "windows" : "posix";
}

/** A word as it must be typed in a shell. */
export function shellQuote(word: string, shell: Shell): string {
  const text = plainText(word);
  // PowerShell drops a bare `--`.
  if (shell === "windows" && text === "--") return '"--"';
  if (/^[\p{L}\p{N}_./:-]+$/u.test(text)) return text;
  if (shell === "posix") return `'${text.replaceAll("'", `'\\''`)}'`;
  // Both of Windows' shells read double quotes. What PowerShell would expand inside them gets its own single ones.
  return /[$`"“”„]|\\$/.test(text) ? `'${text.replace(/['‘’‚‛]/g, "$&$&")}'` : `"${text}"`;
}

/** The command that runs this program with some arguments. */
export function shellCommand({ command, system }: Pick<Environment, "command" | "system">, words: string[]): string {
  return [command, ...words.map((word) => shellQuote(word, shellOf(system)))].join(" ");
}
