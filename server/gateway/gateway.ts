import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { Connection, type Services } from "./connection.js";
import { pathOf } from "./routes.js";

const MAX_FRAME_BYTES = 8 * 1024;
/** How long a client has to answer the closing handshake at shutdown. */
const GOODBYE_MS = 1000;

const ignore = (): void => {};

/** Accepts WebSockets, and holds the node's connections. */
export class Gateway {
  readonly #sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: MAX_FRAME_BYTES });
  readonly #connections = new Set<Connection>();
  readonly #services: Services;
  #onEmpty: (() => void) | undefined;

  constructor(services: Services) {
    this.#services = services;
  }

  /** Takes over an HTTP request that asks for a WebSocket. */
  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    // Node has taken its own listener off, and an error that nobody hears ends the process.
    stream.on("error", ignore);
    if (this.#onEmpty) stream.destroy();
    else if (pathOf(request) !== "/")
      stream.end("HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n", () => stream.destroy());
    else this.#sockets.handleUpgrade(request, stream, head, (socket) => this.#accept(socket));
  }

  /** Answers the requests in hand, and closes every connection with 1001. */
  async close(): Promise<void> {
    const empty = new Promise<void>((resolve) => {
      this.#onEmpty = resolve;
    });
    if (this.#connections.size === 0) return;
    for (const connection of this.#connections) connection.close(1001, "The server is shutting down.");
    const impatience = setTimeout(() => {
      for (const connection of this.#connections) connection.terminate();
    }, GOODBYE_MS);
    await empty;
    clearTimeout(impatience);
  }

  #accept(socket: WebSocket): void {
    const connection = new Connection(socket, this.#services);
    this.#connections.add(connection);
    socket.on("message", (data, isBinary) => {
      if (!this.#onEmpty) connection.receive(isBinary ? null : data.toString());
    });
    // `ws` has already closed the socket with the right code, such as 1009 for a frame that is too big.
    socket.on("error", (error) => this.#services.log.debug({ cause: error.message }, "socket error"));
    socket.on("close", async () => {
      await connection.closed();
      this.#connections.delete(connection);
      if (this.#connections.size === 0) this.#onEmpty?.();
    });
  }
}
