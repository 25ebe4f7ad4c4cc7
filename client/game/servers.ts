// Comparing and shortening servers' WebSocket URLs.
import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { toServerUrl } from "../api/address.js";

const LOOPBACK = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\])$/;

/** Whether a URL's host is one of the names that a computer has for itself. */
export function isThisComputer(url: string): boolean {
  return LOOPBACK.test(new URL(url).hostname);
}

/** Whether two URLs reach one server in the same way. */
export function isSameServer(first: string, second: string): boolean {
  const keyOf = (url: string): string => {
    const { protocol, hostname, port, pathname } = new URL(url);
    return `${protocol}${isThisComputer(url) ? "localhost" : hostname}:${port}${pathname.replace(/\/$/, "")}`;
  };
  return keyOf(first) === keyOf(second);
}

/** The shortest address that `--server` reads as this URL, such as `example.org` for `ws://example.org:7333`. */
export function shortAddress(url: string): string {
  const { hostname, host, port } = new URL(url);
  const short = port === String(DEFAULT_PORT) ? hostname : host;
  return toServerUrl(short) === url ? short : url;
}

/** A URL with the other's path, if the two paths differ by a last slash and nothing else. */
export function withSlashAsIn(url: string, other: string): string | undefined {
  const { origin, pathname, search } = new URL(url);
  const path = new URL(other).pathname;
  return path === `${pathname}/` || pathname === `${path}/` ? toServerUrl(`${origin}${path}${search}`) : undefined;
}
