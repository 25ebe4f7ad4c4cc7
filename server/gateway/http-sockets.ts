import type { ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { Clock } from "../clock.js";

const MOST_REQUESTS = 8;
/** Each request, header and chunk of a body takes a line or more. A browser's request has about 20. */
const MOST_LINES = 256;
const NEWLINE = 0x0a;
const BAN_MS = 1000;

/** What a socket has sent without an answer. */
interface Unanswered {
  requests: number;
  /** Counted from the latest answer. */
  lines: number;
  readonly onData: (chunk: Buffer) => void;
}

/**
 * One address's sockets that are not WebSockets. Node parses thousands of pipelined requests from one read, before any
 * other socket gets a turn. So once a socket has too much unanswered, all of these are dropped, and so are new ones for
 * a second.
 */
export class HttpSockets {
  readonly #sockets = new Map<Socket, Unanswered>();
  readonly #clock: Clock;
  readonly #onBan: () => void;
  #bannedUntil = -Infinity;

  constructor(clock: Clock, onBan: () => void) {
    this.#clock = clock;
    this.#onBan = onBan;
  }

  add(socket: Socket): void {
    if (this.#clock.monotonic() < this.#bannedUntil) {
      socket.destroy();
      return;
    }
    const unanswered: Unanswered = { requests: 0, lines: 0, onData: (chunk) => this.#countLines(unanswered, chunk) };
    this.#sockets.set(socket, unanswered);
    socket.prependListener("data", unanswered.onData);
  }

  /** For a socket that has closed, or become a WebSocket. */
  delete(socket: Socket): void {
    const unanswered = this.#sockets.get(socket);
    if (unanswered) socket.off("data", unanswered.onData);
    this.#sockets.delete(socket);
  }

  /** Counts a request until it is answered. Drops its socket if it is one too many. */
  countRequest(socket: Socket, response: ServerResponse): void {
    const unanswered = this.#sockets.get(socket);
    if (!unanswered) return;
    response.once("finish", () => {
      unanswered.requests--;
      unanswered.lines = 0;
    });
    if (++unanswered.requests > MOST_REQUESTS) this.#ban();
  }

  #countLines(unanswered: Unanswered, chunk: Buffer): void {
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
      if (++unanswered.lines <= MOST_LINES) continue;
      this.#ban();
      // Node's parser is given this chunk next, even on a dropped socket. It stops at the first byte that is not HTTP.
      chunk.fill(0);
      return;
    }
  }

  #ban(): void {
    this.#bannedUntil = this.#clock.monotonic() + BAN_MS;
    for (const socket of this.#sockets.keys()) socket.destroy();
    this.#sockets.clear();
    this.#onBan();
  }
}
