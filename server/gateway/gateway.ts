import { type IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import type { Clock } from "../support/clock.js";
import type { Rejection } from "./admission.js";
import { Connection, type ConnectionServices } from "./connection.js";
import type { AddressUsage } from "./quotas.js";
import { Scheduler } from "./scheduler.js";

const MAX_FRAME_BYTES = 8 * 1024;
/** How long a client has to answer a closing handshake. */
const CLOSE_TIMEOUT_MS = 1000;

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
  readonly #scheduler: Scheduler;
  readonly #heartbeat: Heartbeat;
  #onEmpty: (() => void) | undefined;

  constructor(services: ConnectionServices) {
    const limits = { maxPayload: MAX_FRAME_BYTES, closeTimeout: CLOSE_TIMEOUT_MS };
    this.#sockets = new WebSocketServer({ ...limits, noServer: true, clientTracking: false, autoPong: false });
    this.#services = services;
    this.#scheduler = new Scheduler(services.clock);
    this.#heartbeat = new Heartbeat(services.clock, services.settings.heartbeatSeconds * 1000);
  }

  get connectionCount(): number {
    return this.#connections.size;
  }

  /** Takes over an HTTP request that asks for a WebSocket. */
  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    const usage = this.#services.admission.usageOf(request);
    const rejection = this.#services.admission.rejectionFor(request, usage, this.#connections.size);
    if (this.#onEmpty) stream.destroy();
    else if (rejection) this.#reject(stream, usage, rejection);
    else this.#sockets.handleUpgrade(request, stream, head, (socket) => this.#accept(socket, stream, usage));
  }

  /** Pings every connection within the next period. That finds dead peers, and keeps proxies from closing a quiet one. */
  heartbeat(): void {
    if (!this.#onEmpty) this.#heartbeat.startPeriod();
    this.#services.admission.dropIdleAddresses();
  }

  /** Answers the requests in progress, and closes every connection with 1001. */
  async close(): Promise<void> {
    const empty = new Promise<void>((resolve) => {
      this.#onEmpty = resolve;
    });
    this.#heartbeat.stop();
    if (this.#connections.size === 0) return;
    for (const connection of this.#connections) connection.close(1001, "The server is shutting down.");
    // A client that reads nothing never gets as far as the handshake.
    const timeout = setTimeout(() => {
      for (const connection of this.#connections) connection.terminate();
    }, 2 * CLOSE_TIMEOUT_MS);
    await empty;
    clearTimeout(timeout);
  }

  #reject(stream: Duplex, usage: AddressUsage, { status, ...error }: Rejection): void {
    const { metrics, admission } = this.#services;
    metrics?.refused(error.code);
    if (error.retryAfterMs) admission.limitLog.note({ address: usage.key, limit: error.message });
    const body = JSON.stringify({ type: "error", ...error });
    const head = [
      `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
      "Connection: close",
      "Content-Type: application/json",
      `Content-Length: ${Buffer.byteLength(body)}`,
      ...(error.retryAfterMs ? [`Retry-After: ${error.retryAfterMs / 1000}`] : []),
    ];
    stream.end(`${head.join("\r\n")}\r\n\r\n${body}`, () => stream.destroy());
  }

  #accept(socket: WebSocket, stream: Duplex, usage: AddressUsage): void {
    const connection = new Connection(socket, stream, usage, this.#scheduler, this.#services);
    this.#connections.add(connection);
    this.#heartbeat.add(connection);
    usage.connections.add(connection);
    socket.on("message", (data, isBinary) => connection.receive(isBinary ? null : data.toString()));
    socket.on("ping", (data) => connection.receiveControl(data));
    socket.on("pong", () => connection.receiveControl());
    // `ws` has already closed the socket with the right code, such as 1009 for a frame that is too big.
    socket.on("error", ignore);
    socket.on("close", async () => {
      await connection.closed();
      this.#connections.delete(connection);
      this.#heartbeat.delete(connection);
      usage.connections.delete(connection);
      if (this.#connections.size === 0) this.#onEmpty?.();
    });
  }
}

/** Pinging this many takes about 10 ms. Smaller batches would wake an idle server more often. */
const BATCH_SIZE = 250;
/** Enough for the default `maxConnections`. Beyond that the batches grow. */
const BATCHES = 80;

interface Pinged {
  heartbeat(): void;
}

/** Spreads pings over the period, in batches. A connection stays in its batch, so it has a whole period to answer. */
export class Heartbeat {
  readonly #batches = Array.from({ length: BATCHES }, () => new Set<Pinged>());
  readonly #clock: Clock;
  readonly #periodMs: number;
  #cancels: (() => void)[] = [];

  constructor(clock: Clock, periodMs: number) {
    this.#clock = clock;
    this.#periodMs = periodMs;
  }

  add(connection: Pinged): void {
    const batch =
      this.#batches.find(({ size }) => size < BATCH_SIZE) ??
      this.#batches.reduce((smallest, each) => (each.size < smallest.size ? each : smallest));
    batch.add(connection);
  }

  delete(connection: Pinged): void {
    this.#batches.some((batch) => batch.delete(connection));
  }

  /** Pings the first batch now, and each of the others at its own time in the period. */
  startPeriod(): void {
    this.#cancels = [];
    for (const [index, batch] of this.#batches.entries()) {
      const ping = (): void => {
        for (const connection of batch) connection.heartbeat();
      };
      if (index === 0) ping();
      else if (batch.size > 0) this.#cancels.push(this.#clock.after((index * this.#periodMs) / BATCHES, ping));
    }
  }

  /** Cancels the pings that are still to come. */
  stop(): void {
    for (const cancel of this.#cancels) cancel();
  }
}
