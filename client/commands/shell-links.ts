import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { toServerUrl } from "../api/address.js";
import type { ShareLinks } from "../terminal/share-links.js";
import { isThisComputer, pageUrlOf } from "../view-models/links.js";
import type { ServerConnector } from "./server-connector.js";
import { type Shell, shellQuote } from "./shell.js";

/** How the user started this program, where that bears on the commands that are printed. */
interface Invocation {
  readonly shell: Shell;
  /** The proxy that the user's own commands need as an option. A guest's do not get it. */
  readonly proxy?: string;
}

/**
 * Builds commands that start with `program`, such as `tictactoe`, and reach the server that a connector uses.
 * `spell` writes a server's URL as the value of `--server`.
 */
export function shellLinks(
  program: string,
  connector: Pick<ServerConnector, "server" | "localPort" | "share">,
  spell: (url: string) => string,
  { shell, proxy }: Invocation = { shell: "posix" },
): ShareLinks {
  const commandOn = (server: string | undefined, words: string[]): string => {
    const line = (...options: string[]): string =>
      [program, ...withOptions(words, options).map((word) => shellQuote(word, shell))].join(" ");
    const port = connector.localPort;
    if (server) return line("--server", spell(server));
    if (port === DEFAULT_PORT) return line();
    // cmd and PowerShell have no common way to set a variable for one command.
    return shell === "posix" ? `TICTACTOE_PORT=${port} ${line()}` : line("--port", String(port));
  };
  return {
    commandFor: (...words) =>
      commandOn(connector.server, proxy && connector.server ? withOptions(words, ["--proxy", proxy]) : words),
    forGuests({ url, webUrl, hasWebPage }) {
      const share = connector.server ? undefined : connector.share;
      const server = webUrl ? toServerUrl(webUrl) : (share?.url ?? connector.server);
      const isLocalOnly = !webUrl && !share && isThisComputer(url);
      const pageUrl = hasWebPage && !isLocalOnly ? pageUrlOf({ url: server ?? url, webUrl }) : undefined;
      return { commandFor: (...words) => commandOn(server, words), pageUrl, share, isLocalOnly };
    },
    get isSharing() {
      return connector.share !== undefined;
    },
  };
}

/** Adds options at the end of a command's words, but before any `--`, after which they would be read as arguments. */
function withOptions(words: string[], options: string[]): string[] {
  return words.toSpliced(words.includes("--") ? words.indexOf("--") : words.length, 0, ...options);
}
