import { isOfKnownVariant, type ServerMessage } from "@tictactoe/shared/protocol";
import { messageOf } from "@tictactoe/shared/text";
import { ConnectionError, cannotConnect } from "./errors.js";

/** The URLs whose last socket never opened. */
const unreachable = new Set<string>();

/** Opens a socket with the built-in `WebSocket`, unless the signal is aborted first. Rejects with `ConnectionError`. */
export async function openSocket(url: string, proxy: string | undefined, signal: AbortSignal): Promise<WebSocket> {
  if (proxy) throw new ConnectionError("A browser uses its own proxy settings. Leave out the proxy option.");
  try {
    if (unreachable.has(url) && (await isDown(url, signal))) throw new Error("it does not answer");
    signal.throwIfAborted();
    const socket = new WebSocket(url);
    await new Promise((resolve, reject) => {
      socket.onopen = resolve;
      socket.onerror = socket.onclose = () => reject(new Error("the browser does not say why"));
      signal.addEventListener("abort", () => {
        reject(signal.reason);
        socket.close();
      });
    });
    unreachable.delete(url);
    return socket;
  } catch (error) {
    unreachable.add(url);
    throw cannotConnect(url, messageOf(error));
  }
}

/**
 * Firefox delays each new socket to a server that has failed, by up to a minute. So after one failure the page asks
 * `healthz` first. It does so only on its own origin, since it may not be allowed to fetch from another.
 */
async function isDown(url: string, signal: AbortSignal): Promise<boolean> {
  const health = new URL(url.replace(/^ws/, "http"));
  health.pathname = health.pathname.replace(/\/?$/, "/healthz");
  if (health.origin !== Reflect.get(globalThis, "origin")) return false;
  const reply = await fetch(health, { signal }).catch(() => undefined);
  // A proxy answers so for a server that is down. One that hides `healthz` may still pass a socket on.
  return !reply || reply.status >= 500;
}

/**
 * Takes the server's word for a message's fields, since the schemas would be a quarter of a page's size. Like them, it
 * leaves out the games of a variant that only a newer server has, because a page may stay open through an upgrade.
 */
export function read(json: object): ServerMessage | undefined {
  if (!("type" in json) || !Object.values(json).every(isOfKnownVariant)) return undefined;
  const known = (value: unknown): unknown => (Array.isArray(value) ? value.filter(isOfKnownVariant) : value);
  return Object.fromEntries(Object.entries(json).map(([field, value]) => [field, known(value)])) as ServerMessage;
}
