import { openWebSocket } from "./node-websocket.js";
import type { OpenSocket } from "./socket.js";

export { openFailureError } from "./open-failure.js";

/** Opens a socket straight to the server. */
export const openSocket: OpenSocket = openWebSocket;

/** Loads the code for proxies, which a direct connection starts faster without. */
export async function loadTunnel(proxy: URL): Promise<OpenSocket> {
  const { tunnelThrough } = await import("./node-proxy.js");
  return tunnelThrough(proxy);
}
