// The links that open a server's web page. `readInvitation` reads them back.

/** How a server is reached. A `Client` is one. */
interface ServerAddresses {
  /** Its WebSocket URL. */
  readonly url: string;
  /** Its `--public-url`, if it has one. */
  readonly webUrl?: string | undefined;
}

/** Where a server's page is. The path ends in a slash, because the page loads its files relative to it. */
export function pageUrlOf({ url, webUrl }: ServerAddresses): string {
  const { origin, pathname, search } = new URL(webUrl ?? url.replace(/^ws/, "http"));
  return `${origin}${pathname.replace(/\/?$/, "/")}${search}`;
}

/** The link that offers a room's free seat, or else watches the room. */
export function roomLink(pageUrl: string, code: string): string {
  return `${pageUrl}#${encodeURIComponent(code)}`;
}

/** The link to a finished game's replay. */
export function replayLink(pageUrl: string, gameId: string): string {
  return `${pageUrl}#game/${encodeURIComponent(gameId)}`;
}
