// What each address and connection has used of its allowance.
import type { Socket } from "node:net";
import type { Caller, Follower, Quotas } from "../core/followers.js";
import type { Clock } from "../support/clock.js";
import { Refusal } from "../support/errors.js";
import { AccountGroup } from "../support/fair-queue.js";
import { DAY, type Settings } from "../support/settings.js";
import { SharedBucket } from "../support/token-bucket.js";
import { PagedReads, type Start } from "./scheduler.js";

const FOLLOWING_RETRY_MS = 5000;
const WRONG_SECRETS_PER_MINUTE = 10;
/** How many wrong codes an address may repeat without their counting again. */
const WRONG_CODES_KEPT = 16;
/** A player with no more connections than this never loses one to a newcomer. */
const CONNECTIONS_KEPT = 16;

type Admitted = Caller & { terminate(): void };

/** What one address has used. It outlives the connections, or reconnecting would reset it. */
export class AddressUsage {
  /** Those that are not WebSockets, oldest first. */
  readonly sockets = new Set<Socket>();
  /** Oldest first. */
  readonly connections = new Set<Admitted>();
  readonly newRooms: SharedBucket;
  readonly newGames: SharedBucket;
  readonly unknownCodes: SharedBucket;
  /** The latest of the wrong codes that were counted. */
  readonly wrongCodes: string[] = [];
  /** Its share of the event loop. This and the next two apply even while rate limits are lifted. */
  readonly accounts = new AccountGroup<Start>();
  readonly pagedReads = new PagedReads();
  readonly wrongSecrets: SharedBucket;

  constructor(
    readonly key: string,
    { maxRoomsPerSecond, maxRoomBurst, maxGamesPerDay, maxUnknownCodesPerMinute }: Settings,
    clock: Clock,
  ) {
    this.newRooms = new SharedBucket(maxRoomsPerSecond, maxRoomBurst, clock);
    this.newGames = new SharedBucket(maxGamesPerDay / DAY, maxGamesPerDay, clock);
    this.unknownCodes = new SharedBucket(maxUnknownCodesPerMinute / 60, maxUnknownCodesPerMinute, clock);
    this.wrongSecrets = new SharedBucket(WRONG_SECRETS_PER_MINUTE / 60, WRONG_SECRETS_PER_MINUTE, clock);
  }

  /** Prunes its buckets. Returns whether they are full and it has no connection, so that it may be forgotten. */
  prune(): boolean {
    const areFull = [this.newRooms, this.newGames, this.unknownCodes, this.wrongSecrets].map((bucket) =>
      bucket.prune(),
    );
    return this.sockets.size + this.connections.size === 0 && areFull.every(Boolean);
  }

  /**
   * Drops the oldest connection of the player who has most, if that is many, and returns whether it did. Connections
   * that have not said who they are count as one player's.
   */
  dropSpareConnection(): boolean {
    const byPlayer = new Map<string, Admitted[]>();
    let most: Admitted[] = [];
    for (const connection of this.connections) {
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
}

/** One connection's limits on rooms, games and wrong codes. `address` is missing while limits are lifted. */
export class ConnectionQuotas implements Quotas {
  readonly #caller: Follower;
  readonly #maxFollowed: number;
  readonly #address: AddressUsage | undefined;

  constructor(caller: Follower, maxFollowed: number, address: AddressUsage | undefined) {
    this.#caller = caller;
    this.#maxFollowed = maxFollowed;
    this.#address = address;
  }

  checkFollowing(code: string | undefined): void {
    const { following } = this.#caller;
    if (following.size < this.#maxFollowed || (code && following.has(code))) return;
    const message = `A connection may follow ${this.#maxFollowed} rooms and tournaments. Leave one first.`;
    throw new Refusal("rate_limited", message, FOLLOWING_RETRY_MS);
  }

  countNewRoom(rooms = 1, games = 1): void {
    const { id } = this.#caller.player;
    const waitMs = this.#address?.newRooms.waitFor(id, rooms);
    if (waitMs) throw new Refusal("rate_limited", "Your address is opening rooms too fast. Wait a moment.", waitMs);
    this.countGame(games);
    this.#address?.newRooms.take(id, rooms);
  }

  countGame(games = 1): void {
    const { id } = this.#caller.player;
    const waitMs = this.#address?.newGames.waitFor(id, games);
    if (waitMs) throw new Refusal("rate_limited", "Your address has started too many games today. Try later.", waitMs);
    this.#address?.newGames.take(id, games);
  }

  /** Counts a wrong code, unless the address has just tried it: a repeat is not a new guess. */
  countUnknownCode(code: string): void {
    if (!this.#address || this.#address.wrongCodes.includes(code)) return;
    const { unknownCodes, wrongCodes } = this.#address;
    unknownCodes.take(this.#caller.player.id);
    if (wrongCodes.push(code) > WRONG_CODES_KEPT) wrongCodes.shift();
  }

  /** How long the caller must wait to try a code that it does not follow, if too many wrong ones have been tried. */
  guessWaitMs(code: string): number {
    if (!this.#address || this.#caller.following.has(code)) return 0;
    return this.#address.unknownCodes.waitFor(this.#caller.player.id);
  }
}
