import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import type { Clock } from "../support/clock.js";
import { LimitLog, type Log } from "../support/log.js";
import type { Settings } from "../support/settings.js";
import { Addresses, hostRefusal, originRefusal, pathOf, readOrigin } from "./addresses.js";
import { AddressUsage } from "./quotas.js";

/** Why an upgrade is refused. */
export interface Rejection {
  readonly status: number;
  readonly code: string;
  readonly message: string;
  readonly retryAfterMs?: number;
}

const FULL_RETRY_MS = 2000;

/** Decides who may connect. */
export class Admission {
  readonly limitLog: LimitLog;
  readonly #settings: Settings;
  readonly #clock: Clock;
  readonly #addresses: Addresses;
  readonly #origins: readonly string[];
  readonly #usages = new Map<string, AddressUsage>();

  /** Throws `StartupError` for a bad setting. */
  constructor(settings: Settings, clock: Clock, log: Log) {
    this.limitLog = new LimitLog(log, clock);
    this.#clock = clock;
    this.#settings = settings;
    this.#addresses = new Addresses(settings.trustProxy);
    this.#origins = settings.allowOrigin.concat(settings.publicUrl ?? []).map(readOrigin);
  }

  /**
   * Counts a new socket. An address that holds far too many loses its oldest, so that idle sockets can neither fill the
   * node nor keep out the other clients at that address.
   */
  limitSockets(socket: Socket): void {
    const usage = this.#usageOfSocket(socket);
    if (!usage) return;
    const { key, sockets } = usage;
    sockets.add(socket.once("close", () => sockets.delete(socket)));
    const [oldest = socket] = sockets;
    if (sockets.size <= 2 * this.#settings.maxConnectionsPerAddress + 64) return;
    this.limitLog.note({ address: key, limit: "Your address has too many sockets open." });
    sockets.delete(oldest.destroy());
  }

  /** Notes that a socket carries no more plain HTTP. */
  noteUpgrade({ socket }: IncomingMessage): void {
    this.#usageOfSocket(socket)?.sockets.delete(socket);
  }

  /** Why a request is refused for its `Host`, if it is. The refusal is logged. */
  hostRefusalFor(request: IncomingMessage): string | undefined {
    return this.#logged(request, hostRefusal(request, this.#settings));
  }

  /** The usage that a new connection counts towards. */
  usageOf(request: IncomingMessage): AddressUsage {
    return this.#usageFor(this.#addresses.ofRequest(request));
  }

  /** Why not to accept an upgrade, given how many connections the node has. It may drop one to make space. */
  rejectionFor(request: IncomingMessage, usage: AddressUsage, connections: number): Rejection | undefined {
    const retryAfterMs = FULL_RETRY_MS;
    if (pathOf(request) !== "/")
      return { status: 404, code: "bad_request", message: "The WebSocket is at the path /." };
    const refusal = this.hostRefusalFor(request) ?? this.#logged(request, originRefusal(request, this.#origins));
    if (refusal) return { status: 403, code: "not_allowed", message: refusal };
    const isFull = this.#settings.rateLimits && usage.connections.size >= this.#settings.maxConnectionsPerAddress;
    if (isFull && !usage.dropSpareConnection()) {
      const message = "Your address has too many connections. Close one.";
      return { status: 429, code: "rate_limited", message, retryAfterMs };
    }
    if (connections < this.#settings.maxConnections) return undefined;
    return { status: 503, code: "unavailable", message: "The server is full. Try again shortly.", retryAfterMs };
  }

  /** Drops the addresses that have no connections and full rate buckets. */
  dropIdleAddresses(): void {
    for (const [key, usage] of this.#usages) if (usage.prune()) this.#usages.delete(key);
  }

  #logged(request: IncomingMessage, reason: string | undefined): string | undefined {
    if (reason) this.limitLog.noteRefusal({ address: this.#addresses.ofRequest(request), reason });
    return reason;
  }

  /** Nothing for a trusted proxy, or while limits are lifted. */
  #usageOfSocket({ remoteAddress }: Socket): AddressUsage | undefined {
    const key = this.#settings.rateLimits && this.#addresses.ofSocket(remoteAddress);
    return key ? this.#usageFor(key) : undefined;
  }

  #usageFor(key: string): AddressUsage {
    const usage = this.#usages.get(key) ?? new AddressUsage(key, this.#settings, this.#clock);
    this.#usages.set(key, usage);
    return usage;
  }
}
