import { type IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import type { WebSocket, WebSocketServer } from "ws";
import type { Admission, Allowance, Rejection } from "./admission.js";
import { Connection, type Services } from "./connection.js";

// `import` would first scan each of its CommonJS files for exports, which slows a start.
import ws = require("ws");

const MAX_FRAME_BYTES = 8 * 1024;
/** How long a client has to answer a closing handshake. */
const GOODBYE_MS = 1000;

const ignore = (): void => {};

/** Accepts WebSockets, and holds the node's connections. */
export class Gateway {
  readonly #sockets: WebSocketServer;
  readonly #connections = new Set<Connection>();
  readonly #services: Services;
  readonly #admission: Admission;
  #onEmpty: (() => void) | undefined;

  constructor(services: Services, admission: Admission) {
    const limits = { maxPayload: MAX_FRAME_BYTES, closeTimeout: GOODBYE_MS };
    this.#sockets = new ws.WebSocketServer({ ...limits, noServer: true, clientTracking: false, autoPong: false });
    this.#services = services;
    this.#admission = admission;
  }

  get connectionCount(): number {
    return this.#connections.size;
  }

  /** Takes over an HTTP request that asks for a WebSocket. */
  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    const allowance = this.#admission.allowanceOf(request);
    const rejection = this.#admission.objection(request, allowance, this.#connections.size);
    if (this.#onEmpty) stream.destroy();
    else if (rejection) this.#turnAway(stream, rejection);
    else this.#sockets.handleUpgrade(request, stream, head, (socket) => this.#accept(socket, stream, allowance));
  }

  /** The heartbeat: it finds dead peers, and keeps proxies from taking a quiet connection for one. */
  beat(): void {
    for (const connection of this.#connections) connection.beat();
    this.#admission.tidy();
  }

  /** Answers the requests in hand, and closes every connection with 1001. */
  async close(): Promise<void> {
    const empty = new Promise<void>((resolve) => {
      this.#onEmpty = resolve;
    });
    if (this.#connections.size === 0) return;
    for (const connection of this.#connections) connection.close(1001, "The server is shutting down.");
    // A peer that reads nothing never gets as far as the handshake.
    const impatience = setTimeout(() => {
      for (const connection of this.#connections) connection.terminate();
    }, 2 * GOODBYE_MS);
    await empty;
    clearTimeout(impatience);
  }

  #turnAway(stream: Duplex, { status, ...error }: Rejection): void {
    this.#services.metrics.refused(error.code);
    const body = JSON.stringify({ type: "error", ...error });
    const head = [
      `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
      "Connection: close",
      "Content-Type: application/json",
      `Content-Length: ${body.length}`,
      ...(error.retryAfterMs ? [`Retry-After: ${error.retryAfterMs / 1000}`] : []),
    ];
    stream.end(`${head.join("\r\n")}\r\n\r\n${body}`, () => stream.destroy());
  }

  #accept(socket: WebSocket, stream: Duplex, allowance: Allowance | undefined): void {
    const connection = new Connection(socket, stream, this.#services, allowance);
    this.#connections.add(connection);
    if (allowance) allowance.connections++;
    socket.on("message", (data, isBinary) => connection.receive(isBinary ? null : data.toString()));
    socket.on("ping", (data) => connection.receiveControl(data));
    socket.on("pong", () => connection.receiveControl());
    // `ws` has already closed the socket with the right code, such as 1009 for a frame that is too big.
    socket.on("error", ignore);
    socket.on("close", async () => {
      await connection.closed();
      this.#connections.delete(connection);
      if (allowance) allowance.connections--;
      if (this.#connections.size === 0) this.#onEmpty?.();
    });
  }
}
