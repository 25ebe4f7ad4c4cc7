// Reads the address of a server, or of a proxy.
import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { ConnectionError } from "./errors.js";

/** Turns `host`, `host:port`, or a `ws`, `wss`, `http` or `https` URL into a WebSocket URL. */
export function toServerUrl(address: string): string {
  const text = address.trim();
  const bare = !text.includes("://");
  const isIPv6 = /^[\da-f:.]+$/i.test(text) && parseUrl(`ws://[${text}]`) !== undefined;
  const authority = isIPv6 ? `[${text}]` : text;
  const written = bare ? `ws://${authority}` : text.replace(/^http/i, "ws");
  const url = parseUrl(written);
  if (!url || !/^wss?:$/.test(url.protocol) || url.username || url.password) {
    throw new ConnectionError(
      "A server's address is host, host:port, or a ws, wss, http or https URL with no password.",
    );
  }
  if (bare && !/^[^/]*:\d+(\/|$)/.test(authority)) url.port = String(DEFAULT_PORT);
  return `${url.protocol}//${url.host}${url.pathname === "/" ? "" : url.pathname}${url.search}`;
}

/** `URL.parse`, which browsers from before 2024 lack. */
export function parseUrl(text: string, base?: string): URL | undefined {
  try {
    return new URL(text, base);
  } catch {
    return undefined;
  }
}

/** Reads an `http` or `https` proxy's address, which may hold a user and a password. The error never quotes it. */
export function toProxyUrl(address: string): URL {
  const text = address.trim();
  const url = parseUrl(text.includes("://") ? text : `http://${text}`);
  // An unescaped `/`, `?` or `#` in a password would make the user's name the host.
  if (url && /^https?:$/.test(url.protocol) && url.pathname + url.search + url.hash === "/" && canDecodeLogin(url)) {
    return url;
  }
  throw new ConnectionError(
    "A proxy's address is http://HOST:PORT or https://HOST:PORT, with USER:PASSWORD@ before the host if it needs " +
      "them. Percent-encode any / ? # or % in those. SOCKS is not supported.",
  );
}

function canDecodeLogin({ username, password }: URL): boolean {
  try {
    decodeURIComponent(`${username}:${password}`);
    return true;
  } catch {
    return false;
  }
}
