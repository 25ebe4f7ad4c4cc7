import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type VerifyClientCallbackAsync, type WebSocket, WebSocketServer } from "ws";
import { inBatches } from "../support/tasks.js";
import { Connection, type ConnectionServices } from "./connection.js";

const MAX_FRAME_BYTES = 8 * 1024;
/** How long a client has to answer a closing handshake. */
const CLOSE_TIMEOUT_MS = 1000;
/** The HTTP status of each refusal of an upgrade. */
const STATUSES: Record<string, number> = { bad_request: 404, not_allowed: 403, rate_limited: 429, unavailable: 503 };

const ignore = (): void => {};

/** Whether an upgrade is to a WebSocket. */
export function asksForWebSocket({ headers }: IncomingMessage): boolean {
  return headers.upgrade?.toLowerCase() === "websocket";
}

/** Node takes its own listener off a socket that asks to upgrade, and an error with no listener ends the process. */
export function ignoreErrors(stream: Duplex): void {
  stream.on("error", ignore);
}

/** Accepts WebSockets, and holds the node's connections. */
export class Gateway {
  readonly #sockets: WebSocketServer;
  readonly #connections = new Set<Connection>();
  readonly #services: ConnectionServices;
  #onEmpty: (() => void) | undefined;

  constructor(services: ConnectionServices) {
    const limits = { maxPayload: MAX_FRAME_BYTES, closeTimeout: CLOSE_TIMEOUT_MS, verifyClient: this.#admit };
    this.#sockets = new WebSocketServer({ ...limits, noServer: true, clientTracking: false, autoPong: false });
    this.#services = services;
  }

  get connectionCount(): number {
    return this.#connections.size;
  }

  /** Takes over an HTTP request that asks for a WebSocket. */
  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    if (this.#onEmpty) stream.destroy();
    else this.#sockets.handleUpgrade(request, stream, head, (socket) => this.#accept(socket, stream, request));
  }

  /** Pings every connection. That finds dead peers, and keeps proxies from closing a quiet one. */
  heartbeat(): Promise<void> {
    this.#services.admission.dropIdleAddresses();
    return inBatches([...this.#connections], async (connection) => connection.heartbeat());
  }

  /** Answers the requests in progress, and closes every connection with 1001. */
  async close(): Promise<void> {
    const empty = new Promise<void>((resolve) => {
      this.#onEmpty = resolve;
    });
    if (this.#connections.size === 0) return;
    for (const connection of this.#connections) connection.close(1001, "The server is shutting down.");
    // A client that reads nothing never gets as far as the handshake.
    const timeout = setTimeout(() => {
      for (const connection of this.#connections) connection.terminate();
    }, 2 * CLOSE_TIMEOUT_MS);
    await empty;
    clearTimeout(timeout);
  }

  readonly #admit: VerifyClientCallbackAsync = ({ req: request }, answer) => {
    const { metrics, admission } = this.#services;
    const refusal = admission.upgradeRefusalFor(request, this.#connections.size);
    if (!refusal) return answer(true);
    const { code, message, retryAfterMs } = refusal;
    metrics?.refused(code);
    const headers = { "Content-Type": "application/json", ...(retryAfterMs && { "Retry-After": retryAfterMs / 1000 }) };
    answer(false, STATUSES[code], JSON.stringify({ type: "error", code, message, retryAfterMs }), headers);
  };

  #accept(socket: WebSocket, stream: Duplex, request: IncomingMessage): void {
    const usage = this.#services.admission.usageOf(request);
    const connection = new Connection(socket, stream, usage, this.#services);
    this.#connections.add(connection);
    usage.connections.add(connection);
    socket.on("message", (data, isBinary) => connection.receive(isBinary ? null : data.toString()));
    socket.on("ping", (data) => connection.receiveControl(data));
    socket.on("pong", () => connection.receiveControl());
    // `ws` has already closed the socket with the right code, such as 1009 for a frame that is too big.
    socket.on("error", ignore);
    socket.on("close", async () => {
      await connection.closed();
      this.#connections.delete(connection);
      usage.connections.delete(connection);
      if (this.#connections.size === 0) this.#onEmpty?.();
    });
  }
}
