import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import { toServerUrl } from "../api/address.js";
import { pageUrlOf } from "../game/links.js";
import { isThisComputer } from "../game/servers.js";
import type { ShareLinks } from "../terminal/share-links.js";
import type { ServerConnector } from "./server-connector.js";

/**
 * Builds commands that start with `program`, such as `tictactoe`, and reach the server that a connector uses.
 * `spell` writes a server's URL as the value of `--server`.
 */
export function shellLinks(
  program: string,
  connector: Pick<ServerConnector, "server" | "localPort" | "share">,
  spell: (url: string) => string,
): ShareLinks {
  const commandOn = (server: string | undefined, words: string[]): string => {
    const port = !server && connector.localPort !== DEFAULT_PORT ? `TICTACTOE_PORT=${connector.localPort} ` : "";
    const all = [...words, ...(server ? ["--server", spell(server)] : [])];
    return `${port}${program} ${all.map(shellQuote).join(" ")}`;
  };
  return {
    commandFor: (...words) => commandOn(connector.server, words),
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

/** A word as it must be typed in a shell. */
export function shellQuote(word: string): string {
  const text = plainText(word);
  return /^[\p{L}\p{N}_./:-]+$/u.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
