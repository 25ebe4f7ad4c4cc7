import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import type { Caller } from "../core/followers.js";
import type { Clock } from "../support/clock.js";
import { AccountGroup } from "../support/fair-queue.js";
import { LimitLog, type Log } from "../support/log.js";
import { DAY, type Settings } from "../support/settings.js";
import { SharedBucket } from "../support/token-bucket.js";
import { Addresses, hostCheck, originCheck, type SiteCheck } from "./addresses.js";
import { pathOf } from "./routes.js";
import { PagedReads, type Start } from "./scheduler.js";

/** A connection, as `Admission` sees it. */
type Admitted = Pick<Caller, "isOpen" | "mayGreet" | "player"> & { terminate(): void };

/** What one address has used. It outlives the connections, or reconnecting would reset it. */
export interface AddressUsage {
  readonly key: string;
  /** Those that are not WebSockets, oldest first. */
  readonly sockets: Set<Socket>;
  /** Oldest first. */
  readonly connections: Set<Admitted>;
  readonly newRooms: SharedBucket;
  readonly newGames: SharedBucket;
  readonly unknownCodes: SharedBucket;
  /** The latest of the wrong codes that were counted. */
  readonly wrongCodes: string[];
  /** Its share of the event loop. This and `pagedReads` apply even while rate limits are lifted. */
  readonly accounts: AccountGroup<Start>;
  readonly pagedReads: PagedReads;
}

/** Why an upgrade is refused. */
export interface Rejection {
  readonly status: number;
  readonly code: string;
  readonly message: string;
  readonly retryAfterMs?: number;
}

const FULL_RETRY_MS = 2000;
/** A player with no more connections than this never loses one to a newcomer. */
const CONNECTIONS_KEPT = 16;

/** Decides who may connect. */
export class Admission {
  readonly limitLog: LimitLog;
  readonly #settings: Settings;
  readonly #clock: Clock;
  readonly #addresses: Addresses;
  readonly #checkHost: SiteCheck;
  readonly #checkOrigin: SiteCheck;
  readonly #usages = new Map<string, AddressUsage>();

  /** Throws `StartupError` for a bad setting. */
  constructor(settings: Settings, clock: Clock, log: Log) {
    this.limitLog = new LimitLog(log, clock);
    this.#clock = clock;
    this.#settings = settings;
    this.#addresses = new Addresses(settings.trustProxy);
    this.#checkHost = hostCheck(settings);
    this.#checkOrigin = originCheck(settings.allowOrigin.concat(settings.publicUrl ?? []));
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
    return this.#refusalBy(this.#checkHost, request);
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
    const refusal = this.hostRefusalFor(request) ?? this.#refusalBy(this.#checkOrigin, request);
    if (refusal) return { status: 403, code: "not_allowed", message: refusal };
    const isFull = this.#settings.rateLimits && usage.connections.size >= this.#settings.maxConnectionsPerAddress;
    if (isFull && !dropSpareConnection(usage)) {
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

  /** Drops the addresses that have no connections and full rate buckets. */
  dropIdleAddresses(): void {
    for (const [key, { sockets, connections, newRooms, newGames, unknownCodes }] of this.#usages) {
      const areFull = [newRooms, newGames, unknownCodes].map((bucket) => bucket.prune());
      if (sockets.size + connections.size === 0 && areFull.every(Boolean)) this.#usages.delete(key);
    }
  }

  #refusalBy(check: SiteCheck, request: IncomingMessage): string | undefined {
    const reason = check(request);
    if (reason) this.limitLog.noteRefusal({ address: this.#addresses.ofRequest(request), reason });
    return reason;
  }

  /** Nothing for a trusted proxy, or while limits are lifted. */
  #usageOfSocket({ remoteAddress }: Socket): AddressUsage | undefined {
    const key = this.#settings.rateLimits && this.#addresses.ofSocket(remoteAddress);
    return key ? this.#usageFor(key) : undefined;
  }

  #usageFor(key: string): AddressUsage {
    const { maxRoomsPerSecond, maxRoomBurst, maxGamesPerDay, maxUnknownCodesPerMinute } = this.#settings;
    const usage = this.#usages.get(key) ?? {
      key,
      sockets: new Set(),
      connections: new Set(),
      newRooms: new SharedBucket(maxRoomsPerSecond, maxRoomBurst, this.#clock),
      newGames: new SharedBucket(maxGamesPerDay / DAY, maxGamesPerDay, this.#clock),
      unknownCodes: new SharedBucket(maxUnknownCodesPerMinute / 60, maxUnknownCodesPerMinute, this.#clock),
      wrongCodes: [],
      accounts: new AccountGroup(),
      pagedReads: new PagedReads(),
    };
    this.#usages.set(key, usage);
    return usage;
  }
}

/**
 * Drops the oldest connection of the player who has most, if that is many, and returns whether it did. Connections
 * that have not said who they are count as one player's.
 */
function dropSpareConnection({ connections }: AddressUsage): boolean {
  const byPlayer = new Map<string, Admitted[]>();
  let most: Admitted[] = [];
  for (const connection of connections) {
    if (!connection.isOpen) continue;
    const id = connection.mayGreet ? "" : connection.player.id;
    const own = byPlayer.get(id) ?? [];
    byPlayer.set(id, own);
    if (own.push(connection) > most.length) most = own;
  }
  if (most.length <= CONNECTIONS_KEPT) return false;
  most[0]?.terminate();
  return true;
}
