import type { ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { Clock } from "../clock.js";

const MOST_UNANSWERED = 8;
const BAN_MS = 1000;

/**
 * One address's sockets that are not WebSockets. Node parses thousands of pipelined requests from one read, before any
 * other socket gets a turn. So once a socket has too many unanswered, all of these are dropped, and so are new ones for
 * a second.
 */
export class HttpSockets {
  readonly #unanswered = new Map<Socket, number>();
  readonly #clock: Clock;
  #bannedUntil = -Infinity;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  add(socket: Socket): void {
    if (this.#clock.monotonic() < this.#bannedUntil) socket.destroy();
    else this.#unanswered.set(socket, 0);
  }

  /** For a socket that has closed, or become a WebSocket. */
  delete(socket: Socket): void {
    this.#unanswered.delete(socket);
  }

  /** Counts a request until it is answered. Returns false if it is one too many. */
  count(socket: Socket, response: ServerResponse): boolean {
    if (this.#change(socket, 1) <= MOST_UNANSWERED) {
      response.once("finish", () => this.#change(socket, -1));
      return true;
    }
    this.#bannedUntil = this.#clock.monotonic() + BAN_MS;
    for (const each of this.#unanswered.keys()) each.destroy();
    this.#unanswered.clear();
    return false;
  }

  #change(socket: Socket, by: number): number {
    const count = this.#unanswered.get(socket);
    if (count === undefined) return 0;
    this.#unanswered.set(socket, count + by);
    return count + by;
  }
}
