// Paths and URLs, as settings give them and as the server prints them.

import os, { networkInterfaces } from "node:os";
import path from "node:path";
import { StartupError } from "./errors.js";

/** What a shell would have dealt with. Taken as part of a name, each would make a new, empty file in an odd place. */
const SHELL_SYNTAX = [
  [/^["'`“”‘’]|["`“”]$/, "has a quotation mark at one end. Leave the quotes out"],
  [/\s#(\s|$)|\s#[^/\\.]*$/, "has a # comment after it. Put the comment on a line of its own"],
  [/^\$\w|\$[{(]|\/\$[A-Z_]+(\/|$)|^%\w+%/, "holds a variable that nothing has expanded. Write the path in full"],
  [/^~[^/\\]+[/\\]/, "starts with another user's ~. Write the path in full"],
  [/\p{Cc}/u, "holds a control character. Type it again"],
] as const;

/** Reads a path that may not have been through a shell, and expands `~`. Throws `StartupError`, naming `subject`. */
export function parsePath(text: string, subject: string): string {
  const problem = SHELL_SYNTAX.find(([pattern]) => pattern.test(text))?.[1];
  if (problem) throw new StartupError(`${subject} ${problem}.`);
  if (!/^~([/\\]|$)/.test(text)) return text;
  const home = homeFolder();
  if (!home) throw new StartupError(`${subject} starts with ~, but this user has no home folder. Write it in full.`);
  return path.join(home, text.slice(1));
}

function homeFolder(): string | undefined {
  try {
    return os.homedir();
  } catch {
    return undefined;
  }
}

/** Checks `--public-url`, and ends it with the slash that the page's relative URLs need. Throws `StartupError`. */
export function readPublicUrl(text: string): string {
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  if (url && !(url.username || url.password || url.search || url.hash)) {
    return url.origin + url.pathname.replace(/\/?$/, "/");
  }
  // The text is not repeated, since it may hold a password.
  throw new StartupError(
    "--public-url takes an http or https URL such as https://example.org/ttt/, with no password, query or #.",
  );
}

/** Checks the `path` of `attachServer`, and gives it as a browser sends it, with a final slash. Throws `StartupError`. */
export function readMountPath(text: unknown): string {
  if (typeof text !== "string" || !text.startsWith("/") || /[?#*\\]|\/[/:]/.test(text)) {
    throw new StartupError("path must be a plain path that starts with a slash, such as /games/ttt.");
  }
  return new URL(text, "http://host").pathname.replace(/\/?$/, "/");
}

/** `host:port`, as a URL writes it. */
export function authorityOf(host: string, port: number): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}

/** Where a browser finds a server that listens on `host`. A wildcard stands for each of this machine's addresses. */
export function pageUrls(host: string, port: number): string[] {
  const hosts = host === "0.0.0.0" || host === "::" ? ["localhost", ...networkAddresses()] : [host];
  return hosts.map((each) => `http://${authorityOf(each, port)}/`);
}

function networkAddresses(): string[] {
  try {
    const all = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
    return all.filter(({ family, internal }) => family === "IPv4" && !internal).map(({ address }) => address);
  } catch {
    // A sandbox, such as systemd's `RestrictAddressFamilies`, may forbid listing them.
    return [];
  }
}
