import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";

const MOST_UNANSWERED = 8;

const unanswered = new WeakMap<Socket, number>();

/**
 * Counts a request until it is answered. Returns false, having closed the socket, if that has too many waiting: Node
 * would otherwise take thousands from one read, and answer them all before any other connection.
 */
export function admitRequest({ socket }: IncomingMessage, response: ServerResponse): boolean {
  const count = (unanswered.get(socket) ?? 0) + 1;
  if (count > MOST_UNANSWERED) socket.destroy();
  if (socket.destroyed) return false;
  unanswered.set(socket, count);
  response.once("finish", () => unanswered.set(socket, (unanswered.get(socket) ?? 1) - 1));
  return true;
}
