import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import type { Clock } from "../clock.js";

const MOST_REQUESTS = 8;
/** Each request, header and chunk of a body takes a line or more. A browser's request has about 20. */
const MOST_LINES = 256;
const MOST_BYTES = 128 * 1024;
const NEWLINE = 0x0a;
const BAN_MS = 1000;

/** What a socket has sent without an answer. */
interface Unanswered {
  requests: number;
  /** This and `bytes` are counted from the end of the latest request that was answered. */
  lines: number;
  bytes: number;
  readonly onData: (chunk: Buffer) => void;
}

/**
 * One address's sockets that are not WebSockets. Node parses thousands of pipelined requests from one read, before any
 * other socket gets a turn. So once a socket has too many unanswered requests, all the address's sockets are dropped,
 * and so are new ones for a second.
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
    const onData = (chunk: Buffer): void => {
      limitLines(unanswered, chunk);
      unanswered.bytes += chunk.length;
      if (unanswered.bytes > MOST_BYTES) socket.destroy();
    };
    const unanswered: Unanswered = { requests: 0, lines: 0, bytes: 0, onData };
    this.#sockets.set(socket, unanswered);
    socket.prependListener("data", onData);
  }

  /** For a socket that has closed, or become a WebSocket. */
  delete(socket: Socket): void {
    const unanswered = this.#sockets.get(socket);
    if (unanswered) socket.off("data", unanswered.onData);
    this.#sockets.delete(socket);
  }

  /** Counts a request until it is answered. Drops its socket if it is one too many. */
  countRequest(request: IncomingMessage): void {
    const unanswered = this.#sockets.get(request.socket);
    if (!unanswered) return;
    // No route reads a body, so Node emits `end` only once the response is sent and the whole body has arrived.
    request.once("end", () => markAnswered(unanswered));
    if (++unanswered.requests > MOST_REQUESTS) this.#ban();
  }

  #ban(): void {
    this.#bannedUntil = this.#clock.monotonic() + BAN_MS;
    for (const socket of this.#sockets.keys()) socket.destroy();
    this.#sockets.clear();
    this.#onBan();
  }
}

function markAnswered(unanswered: Unanswered): void {
  unanswered.requests--;
  unanswered.lines = 0;
  // Node reads a socket up to 32 times in one turn of the event loop, so bytes count until the turn is over.
  setImmediate(() => {
    unanswered.bytes = 0;
  });
}

/**
 * Overwrites a chunk with zeros from its first line past the limit, before Node parses it. Dropping the socket would not
 * stop the parser, but a zero does, and Node then closes the socket. Zeros in a body pass, but no route reads one.
 */
function limitLines(unanswered: Unanswered, chunk: Buffer): void {
  for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
    if (++unanswered.lines > MOST_LINES) chunk.fill(0, at);
  }
}
