// Writes commands so that they can be pasted into the user's shell.

import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { toServerUrl } from "../api/address.js";
import type { ShareLinks } from "../terminal/share.js";
import type { System } from "../terminal/system.js";
import { isThisComputer, pageUrlOf } from "../view-models/links.js";
import type { Environment } from "./environment.js";
import type { LocalServer } from "./local-server.js";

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

/**
 * Builds commands that start with `program`, such as `tictactoe`, and reach the server that a connector uses.
 * `spell` writes a server's URL as the value of `--server`. The user's own commands name `proxy`; a guest's do not.
 */
export function shellLinks(
  program: string,
  connector: { readonly server: string | undefined; readonly local: Pick<LocalServer, "port" | "share"> },
  spell: (url: string) => string,
  shell: Shell = "posix",
  proxy?: string,
): ShareLinks {
  const commandOn = (server: string | undefined, words: string[]): string => {
    const line = (...options: string[]): string =>
      [program, ...withOptions(words, options).map((word) => shellQuote(word, shell))].join(" ");
    const { port } = connector.local;
    if (server) return line("--server", spell(server));
    if (port === DEFAULT_PORT) return line();
    // cmd and PowerShell have no common way to set a variable for one command.
    return shell === "posix" ? `TICTACTOE_PORT=${port} ${line()}` : line("--port", String(port));
  };
  return {
    commandFor: (...words) =>
      commandOn(connector.server, proxy && connector.server ? withOptions(words, ["--proxy", proxy]) : words),
    forGuests({ url, webUrl, hasWebPage }) {
      const share = connector.server ? undefined : connector.local.share;
      const server = webUrl ? toServerUrl(webUrl) : (share?.url ?? connector.server);
      const isLocalOnly = !webUrl && !share && isThisComputer(url);
      const pageUrl = hasWebPage && !isLocalOnly ? pageUrlOf({ url: server ?? url, webUrl }) : undefined;
      return { commandFor: (...words) => commandOn(server, words), pageUrl, share, isLocalOnly };
    },
    get isSharing() {
      return connector.local.share !== undefined;
    },
  };
}

/** Adds options at the end of a command's words, but before any `--`, after which they would be read as arguments. */
function withOptions(words: string[], options: string[]): string[] {
  return words.toSpliced(words.includes("--") ? words.indexOf("--") : words.length, 0, ...options);
}
