import { isIP } from "node:net";
import { StartupError } from "../../support/startup-error.js";

const DEFAULT_PREFIX = "tictactoe:";

/** Where a Redis is, and which of its keys are ours. */
export interface RedisAddress {
  /** For connecting only: it may hold a password. */
  readonly url: string;
  /** The same, fit for a log. */
  readonly name: string;
  readonly database: number;
  readonly prefix: string;
}

/** Reads `redis[s]://[USER:PASSWORD@]HOST[:PORT][/DATABASE][?prefix=TEXT]`. Throws `StartupError`, without echoing it. */
export function parseAddress(text: string, subject = "--store"): RedisAddress {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const hasOnlyPrefix = [...(url?.searchParams.keys() ?? [])].every((name) => name === "prefix");
  if (!url?.hostname || !/^\/?\d*$/.test(url.pathname) || !hasOnlyPrefix || url.hash || /%(?![\da-f]{2})/i.test(text)) {
    throw new StartupError(
      `${subject} is not a Redis URL. Write redis://USER:PASSWORD@HOST:PORT/DATABASE?prefix=TEXT, with the password percent-encoded; only HOST is needed.`,
    );
  }
  const database = Number(url.pathname.slice(1));
  const prefix = url.searchParams.get("prefix") ?? DEFAULT_PREFIX;
  url.search = "";
  return { url: url.href, name: `${url.protocol}//${url.hostname}:${url.port || 6379}/${database}`, database, prefix };
}

/** The name to send in a TLS handshake (SNI), which may be neither an IP address nor end in a dot. */
export function tlsServerName(url: string): string | undefined {
  const { protocol, hostname } = new URL(url);
  if (protocol !== "rediss:" || hostname.startsWith("[") || isIP(hostname)) return undefined;
  return hostname.replace(/\.$/, "");
}
