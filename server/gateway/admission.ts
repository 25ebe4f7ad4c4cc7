import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import type { Settings } from "../settings.js";
import { Addresses } from "./addresses.js";
import { originCheck } from "./origins.js";
import { pathOf } from "./routes.js";
import { TokenBucket } from "./token-bucket.js";

/** What one address has used. It outlives the connections, or reconnecting would reset it. */
export interface Allowance {
  sockets: number;
  connections: number;
  readonly newRooms: TokenBucket;
  readonly unknownCodes: TokenBucket;
}

/** Why an upgrade is turned away. */
export interface Rejection {
  readonly status: number;
  readonly code: string;
  readonly message: string;
  readonly retryAfterMs?: number;
}

const FULL_RETRY_MS = 2000;

/** Decides who may connect. */
export class Admission {
  readonly #settings: Settings;
  readonly #addresses: Addresses;
  readonly #isOriginAllowed: (request: IncomingMessage) => boolean;
  readonly #allowances = new Map<string, Allowance>();

  /** Throws `StartupError` for a bad setting. */
  constructor(settings: Settings) {
    this.#settings = settings;
    this.#addresses = new Addresses(settings.trustProxy);
    this.#isOriginAllowed = originCheck(settings.allowOrigin);
  }

  /** Drops a socket whose address holds far too many, so that ones which never speak cannot fill the node. */
  screen(socket: Socket): void {
    const key = this.#settings.rateLimits && this.#addresses.ofSocket(socket.remoteAddress);
    if (!key) return;
    const allowance = this.#allowanceFor(key);
    allowance.sockets++;
    socket.once("close", () => allowance.sockets--);
    if (allowance.sockets > 2 * this.#settings.maxConnectionsPerAddress + 64) socket.destroy();
  }

  /** The allowance that a new connection draws on; none while rate limits are lifted. */
  allowanceOf(request: IncomingMessage): Allowance | undefined {
    return this.#settings.rateLimits ? this.#allowanceFor(this.#addresses.ofRequest(request)) : undefined;
  }

  /** Why not to accept an upgrade, given how many connections the node has. */
  objection(request: IncomingMessage, allowance: Allowance | undefined, connections: number): Rejection | undefined {
    const retryAfterMs = FULL_RETRY_MS;
    if (pathOf(request) !== "/")
      return { status: 404, code: "bad_request", message: "The WebSocket is at the path /." };
    if (!this.#isOriginAllowed(request))
      return { status: 403, code: "not_allowed", message: "Pages from that origin may not connect." };
    if (allowance && allowance.connections >= this.#settings.maxConnectionsPerAddress) {
      return {
        status: 429,
        code: "rate_limited",
        message: "Your address has too many connections. Close one.",
        retryAfterMs,
      };
    }
    if (connections < this.#settings.maxConnections) return undefined;
    return { status: 503, code: "unavailable", message: "The server is full. Try again shortly.", retryAfterMs };
  }

  /** Forgets the addresses that owe nothing. */
  tidy(): void {
    for (const [key, { sockets, connections, newRooms, unknownCodes }] of this.#allowances) {
      if (sockets + connections === 0 && newRooms.isFull && unknownCodes.isFull) this.#allowances.delete(key);
    }
  }

  #allowanceFor(key: string): Allowance {
    const { maxRoomsPerSecond, maxRoomBurst, maxUnknownCodesPerMinute } = this.#settings;
    const allowance = this.#allowances.get(key) ?? {
      sockets: 0,
      connections: 0,
      newRooms: new TokenBucket(maxRoomsPerSecond, maxRoomBurst),
      unknownCodes: new TokenBucket(maxUnknownCodesPerMinute / 60, maxUnknownCodesPerMinute),
    };
    this.#allowances.set(key, allowance);
    return allowance;
  }
}
