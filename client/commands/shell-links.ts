import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { ShareLinks } from "../terminal/share-links.js";

/**
 * Builds commands that start with `program`, such as `tictactoe`, and reach the same server as this process does:
 * `server` if one was named, and otherwise this computer's, on `localPort`.
 */
export function shellLinks(program: string, server: string | undefined, localPort: () => number): ShareLinks {
  return {
    commandFor(...words) {
      const port = !server && localPort() !== DEFAULT_PORT ? `TICTACTOE_PORT=${localPort()} ` : "";
      const all = [...words, ...(server ? ["--server", server] : [])];
      return `${port}${program} ${all.map(shellQuote).join(" ")}`;
    },
    remoteAdvice(serverUrl) {
      if (!/^wss?:\/\/(localhost|127\.0\.0\.1|\[::1\])\b/.test(serverUrl)) return [];
      return [`Other computers: host with "${program} serve --host 0.0.0.0";`, "they add --server YOUR-ADDRESS."];
    },
  };
}

function shellQuote(word: string): string {
  const text = plainText(word);
  return /^[\p{L}\p{N}_./:-]+$/u.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
