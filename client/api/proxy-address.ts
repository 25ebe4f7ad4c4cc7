import { parseUrl } from "./address.js";
import { ConnectionError } from "./errors.js";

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
