import { isOfKnownVariant, type ServerMessage } from "@tictactoe/shared/protocol";
import type { Route, Socket, SocketListener } from "./connection.js";
import { ConnectionError, cannotConnect } from "./errors.js";

/** The route to a server from a page, which cannot choose its proxy. */
export async function routeTo(url: string, proxy?: string): Promise<Route> {
  if (proxy) throw new ConnectionError("A browser uses its own proxy settings. Leave out the proxy option.");
  return { url, target: url, open: (listener) => open(url, listener), read };
}

/** The URLs whose last socket never opened. */
const unreachable = new Set<string>();

/**
 * Firefox delays each new socket to a server that has failed, by up to a minute. So after one failure the page asks
 * `healthz` first. It does so only on its own origin, since it may not be allowed to fetch from another.
 */
function open(url: string, listener: SocketListener): Socket {
  const health = new URL(url.replace(/^ws/, "http"));
  health.pathname = health.pathname.replace(/\/?$/, "/healthz");
  if (!unreachable.has(url) || health.origin !== Reflect.get(globalThis, "origin")) return openSocket(url, listener);

  let socket: Socket | undefined;
  const asking = new AbortController();
  const openIfUp = async (): Promise<void> => {
    const { status } = await fetch(health, { signal: asking.signal });
    asking.signal.throwIfAborted();
    // A proxy answers so for a server that is down. One that hides `healthz` may still pass a socket on.
    if (status >= 500) throw new Error("The server is down.");
    socket = openSocket(url, listener);
  };
  openIfUp().catch(() => {
    listener.failed(cannotConnect(url, "it does not answer"));
    listener.closed();
  });
  return {
    get isOpen(): boolean {
      return socket?.isOpen ?? false;
    },
    send: (text) => socket?.send(text),
    close: () => (socket ? socket.close() : asking.abort()),
    terminate: () => (socket ? socket.terminate() : asking.abort()),
  };
}

/** Opens a socket with the built-in `WebSocket`. Throws if the page may not, as for `ws://` from an HTTPS page. */
function openSocket(url: string, listener: SocketListener): Socket {
  const socket = new WebSocket(url);
  let hasOpened = false;
  const end = (): void => {
    if (!socket.onclose) return;
    socket.onopen = socket.onerror = socket.onmessage = socket.onclose = null;
    if (!hasOpened) unreachable.add(url);
    listener.closed();
  };
  socket.onopen = () => {
    hasOpened = true;
    unreachable.delete(url);
    listener.opened();
  };
  socket.onerror = () => listener.failed(cannotConnect(url, "the browser does not say why"));
  socket.onmessage = ({ data }) => listener.message(String(data));
  socket.onclose = end;
  return {
    get isOpen(): boolean {
      return socket.readyState === socket.OPEN;
    },
    send: (text) => socket.send(text),
    close: () => socket.close(1000),
    terminate(): void {
      // A browser can only start the closing handshake, and would wait long for a silent server to finish it.
      socket.close();
      end();
    },
  };
}

/**
 * Takes the server's word for a message's fields, since the schemas would be a quarter of a page's size. Like them, it
 * leaves out the games of a variant that only a newer server has, because a page may stay open through an upgrade.
 */
function read(json: object): ServerMessage | undefined {
  if (!("type" in json) || !Object.values(json).every(isOfKnownVariant)) return undefined;
  const known = (value: unknown): unknown => (Array.isArray(value) ? value.filter(isOfKnownVariant) : value);
  return Object.fromEntries(Object.entries(json).map(([field, value]) => [field, known(value)])) as ServerMessage;
}
