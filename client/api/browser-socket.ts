import { isOfKnownVariant, type ServerMessage } from "@tictactoe/shared/protocol";
import type { Route, Socket, SocketListener } from "./connection.js";
import { ConnectionError, cannotConnect } from "./errors.js";

/** The route to a server from a page, which cannot choose its proxy. */
export async function routeTo(url: string, proxy?: string): Promise<Route> {
  if (proxy) throw new ConnectionError("A browser uses its own proxy settings. Leave out the proxy option.");
  return { url, target: url, open: (listener) => openSocket(url, listener), read };
}

/** Opens a socket with the built-in `WebSocket`. Throws if the page may not, as for `ws://` from an HTTPS page. */
function openSocket(url: string, listener: SocketListener): Socket {
  const socket = new WebSocket(url);
  const end = (): void => {
    if (!socket.onclose) return;
    socket.onopen = socket.onerror = socket.onmessage = socket.onclose = null;
    listener.closed();
  };
  socket.onopen = () => listener.opened();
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
