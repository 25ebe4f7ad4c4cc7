import { networkInterfaces } from "node:os";
import { StartupError } from "./startup-error.js";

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
