import { ConnectionError } from "./errors.js";
import type { OpenFailure, OpenSocket } from "./socket.js";

/** Opens a socket with the built-in `WebSocket`. Throws if the page may not, as for `ws://` from an HTTPS page. */
export const openSocket: OpenSocket = (url, listener) => {
  const socket = new WebSocket(url);
  const end = (): void => {
    if (!socket.onclose) return;
    socket.onopen = socket.onerror = socket.onmessage = socket.onclose = null;
    listener.closed();
  };
  socket.onopen = () => listener.opened();
  socket.onerror = () => listener.failed({ kind: "network", detail: "the browser does not say why" });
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
};

/** The error to show for a failure. A browser gives no status or code, so the page is spared the advice for each. */
export function openFailureError(url: string, failure: OpenFailure): ConnectionError {
  const cause = failure.kind === "network" ? ` (${failure.detail})` : "";
  return new ConnectionError(
    `Cannot connect to ${url}${cause}. Check the address, and that a tictactoe server is there.`,
  );
}

/** A page cannot choose its proxy. */
export async function loadTunnel(_proxy: URL): Promise<OpenSocket> {
  throw new ConnectionError("A browser uses its own proxy settings. Leave out the proxy option.");
}
