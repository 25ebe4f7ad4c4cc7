import type { IncomingMessage } from "node:http";
import { isIP, Server, type Socket } from "node:net";
import { plainText, quote } from "@tictactoe/shared/text";
import type { Settings } from "../support/settings.js";
import { StartupError } from "../support/startup-error.js";

/** Says why a request is refused, and how to let it in. Gives nothing for one that may go on. */
export type SiteCheck = (request: IncomingMessage) => string | undefined;

/**
 * Makes the check that keeps other sites' pages from connecting through their visitors' browsers.
 * Throws `StartupError` for an entry that is no origin.
 */
export function originCheck(allowOrigin: readonly string[]): SiteCheck {
  const allowed = new Set(allowOrigin.map(readOrigin));
  return ({ headers: { origin, host } }) => {
    if (origin === undefined || allowed.has("*") || allowed.has(origin)) return undefined;
    if (URL.canParse(origin) && new URL(origin).host === host?.toLowerCase()) return undefined;
    return `Pages from ${quoteHeader(origin)} may not connect. To let them, start the server with that origin as --allow-origin, or as --public-url if it is the server's own.`;
  };
}

/**
 * Makes the check of `Host` for a listener on loopback. Any site can point its own name at 127.0.0.1, and its pages
 * would then pass as this server's own. A public URL or a trusted proxy shows that other names are expected.
 */
export function hostCheck({ host: ownName, publicUrl, trustProxy }: Settings): SiteCheck {
  return ({ headers: { host }, socket }) => {
    if (!host || publicUrl || trustProxy.length > 0) return undefined;
    const name = host.toLowerCase().replace(/^\[(.*)\](:\d*)?$|:\d*$/, "$1");
    const isOwn = isIP(name) || /(^|\.)localhost\.?$/.test(name) || name === ownName.toLowerCase();
    if (isOwn || !listensOnLoopback(socket)) return undefined;
    return `This server does not answer to the name ${quoteHeader(host)}. Use localhost, or start it with the address that people use as --public-url.`;
  };
}

/** Asks the server that accepted the socket, since one that listens on every address is reached over loopback too. */
function listensOnLoopback(socket: Socket): boolean {
  const bound = "server" in socket && socket.server instanceof Server ? socket.server.address() : null;
  return typeof bound === "object" && /^(::ffff:)?127\.|^::1$/.test(bound?.address ?? "");
}

/** `quote` would cut short many real names. */
function quoteHeader(value: string): string {
  return `"${plainText(value.slice(0, 120))}"`;
}

function readOrigin(text: string): string {
  if (text === "*") return text;
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new StartupError(`--allow-origin takes origins such as https://example.org, or *; not ${quote(text)}.`);
}
