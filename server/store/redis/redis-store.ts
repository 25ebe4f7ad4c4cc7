import type { Variant } from "@tictactoe/shared/rules";
import { areShorter, type Lifetimes, shortestLifeMs } from "../../model/expiry.js";
import type { Room } from "../../rooms/room.js";
import type { Removal, Write } from "../../rooms/write.js";
import type { Log } from "../../support/log.js";
import type { HistoryPage, Queue, RoomStore } from "../room-store.js";
import { unlessNewer } from "../stored-fields.js";
import { lifetimesSchema, parseValue } from "../stored-values.js";
import type { RedisConnection } from "./connection.js";
import { DamagedKeys } from "./damaged-keys.js";
import { FORMAT, type Keys } from "./keys.js";
import { RedisAdmin } from "./redis-admin.js";
import { RedisIndexes } from "./redis-indexes.js";
import type { RedisPeers } from "./redis-peers.js";
import { RedisReader } from "./redis-reader.js";
import { RedisTournaments } from "./redis-tournaments.js";
import { RedisWriter } from "./redis-writer.js";
import { REPLACE, TOTALS } from "./scripts.js";
import { historiesWith, removeCommands, rescheduleCommands, saveCommands } from "./writes.js";

/** How long closing waits for the answers to writes in progress. */
const CLOSE_WAIT_MS = 1000;

/** The store that any number of nodes share: one Redis or Valkey. */
export class RedisStore implements RoomStore {
  readonly tournaments: RedisTournaments;
  readonly admin: RedisAdmin;
  readonly #connection: RedisConnection;
  readonly #keys: Keys;
  readonly #reader: RedisReader;
  readonly #writer: RedisWriter;
  readonly #indexes: RedisIndexes;
  readonly #damaged: DamagedKeys;

  constructor(
    readonly name: string,
    readonly peers: RedisPeers,
    connection: RedisConnection,
    keys: Keys,
    log: Log,
  ) {
    this.#connection = connection;
    this.#keys = keys;
    this.#reader = new RedisReader(connection, keys, log);
    this.#damaged = new DamagedKeys(connection, keys, log);
    this.#writer = new RedisWriter(connection, keys, this.#damaged);
    this.#indexes = new RedisIndexes(connection, keys, this.#reader, this.#damaged);
    this.tournaments = new RedisTournaments(keys, this.#reader, this.#writer, this.#indexes);
    this.admin = new RedisAdmin(connection, keys);
  }

  async ping(): Promise<void> {
    this.peers.subscriber.requireUp();
    // This changes nothing, but a Redis that is full or read-only refuses it.
    await this.#connection.use((redis) => redis.set(this.#keys.format, FORMAT, { condition: "NX" }));
  }

  countRooms(): Promise<number> {
    const { expiry } = this.#keys;
    return this.#damaged.guard({ zset: [expiry] }, () => this.#connection.use((redis) => redis.zCard(expiry)));
  }

  load(code: string): Promise<Room | undefined> {
    return this.#reader.room(code);
  }

  save(write: Write): Promise<boolean> {
    const { code, version } = write.room;
    const claims = write.claims?.takes.map(this.#keys.claim);
    return this.#writer.ifVersion(this.#keys.room(code), version - 1, saveCommands(this.#keys, write), claims);
  }

  remove(removal: Removal): Promise<boolean> {
    return this.#writer.ifVersion(this.#keys.room(removal.code), removal.version, removeCommands(this.#keys, removal));
  }

  due(queue: Queue, now: number, limit: number): Promise<string[]> {
    const { expiry, clocks, lobbies, room } = this.#keys;
    return this.#indexes.due(room, this.#queue(queue), [expiry, clocks, ...lobbies], now, limit);
  }

  async reschedule(queue: Queue, { code, version }: Room, time: number | undefined): Promise<void> {
    await this.#writer.ifVersion(this.#keys.room(code), version, rescheduleCommands(this.#queue(queue), code, time));
  }

  async lifetimes(): Promise<Lifetimes | undefined> {
    const key = this.#keys.lifetimes;
    const json = await this.#damaged.guard({ string: [key] }, () => this.#connection.use((redis) => redis.get(key)));
    return parseValue(json, lifetimesSchema);
  }

  async applyLifetimes({ idleSeconds, abandonedSeconds }: Lifetimes): Promise<void> {
    const { lifetimes: key, expiry, clocks, room, tournament, tournamentQueues } = this.#keys;
    const lifetimes = { idleSeconds, abandonedSeconds };
    if (areShorter(lifetimes, await this.lifetimes())) {
      const lifeMs = shortestLifeMs(lifetimes);
      await this.#indexes.requeue(room, expiry, clocks, lifeMs);
      await this.#indexes.requeue(tournament, tournamentQueues.expiry, tournamentQueues.clock, lifeMs);
    }
    await this.#connection.run(REPLACE, [key], [JSON.stringify(lifetimes)]);
  }

  findClaim(claim: string): Promise<string | undefined> {
    return this.#indexes.findClaim(this.#keys.room, claim);
  }

  list(limit: number, variant?: Variant, below?: number): Promise<Room[]> {
    return this.#indexes.lobbyPage(this.#keys.lobby(variant), limit, below);
  }

  roomsOf(playerId: string, limit: number): Promise<Room[]> {
    return this.#indexes.page(this.#keys.roomsOf(playerId), "room", limit);
  }

  findGame(gameId: string): Promise<Room | undefined> {
    return this.#reader.game(gameId);
  }

  async history(playerId: string, limit: number, after?: Room): Promise<HistoryPage> {
    const { gamesOf, totalsOf, damaged } = this.#keys;
    const key = totalsOf(playerId);
    const [games, totals] = await Promise.all([
      this.#indexes.page(gamesOf(playerId), "game", limit, after?.gameId),
      this.#connection.run<string[] | null>(TOTALS, [key, damaged("key", key)], []),
    ]);
    if (!totals) this.#damaged.report(key);
    const [wins = 0, losses = 0, draws = 0] = totals ?? [];
    return { games, totals: { wins: +wins, losses: +losses, draws: +draws } };
  }

  async pruneGames(endedBefore: number, count: number): Promise<number> {
    const { games, game } = this.#keys;
    const oldest = { BY: "SCORE", LIMIT: { offset: 0, count } } as const;
    const ids = await this.#damaged.guard({ zset: [games] }, () =>
      this.#connection.use((redis) => redis.zRange(games, "-inf", `(${endedBefore}`, oldest)),
    );
    if (ids.length === 0) return 0;
    const found = (await Promise.all(ids.map((id) => this.#reader.game(id).catch(unlessNewer)))).filter(
      (room) => room !== undefined,
    );
    const indexesOf = (room: Room) => historiesWith(this.#keys, room);
    // A full Redis refuses a transaction. In this order, a batch that is cut short is finished by the next.
    const zset = found.flatMap(indexesOf);
    await this.#damaged.guard({ zset }, () =>
      this.#connection.use((redis) => {
        const unlisted = found.flatMap((room) => indexesOf(room).map((index) => redis.zRem(index, room.gameId)));
        return Promise.all([...unlisted, redis.del(ids.map(game)), redis.zRem(games, ids)]);
      }),
    );
    return ids.length;
  }

  async close(): Promise<void> {
    const giveUp = setTimeout(() => this.#connection.close(), CLOSE_WAIT_MS);
    // Replies come in order, so this one follows those of the writes in progress.
    await Promise.allSettled([this.#connection.use((redis) => redis.ping())]);
    clearTimeout(giveUp);
    this.#connection.close();
    this.peers.subscriber.close();
  }

  #queue(queue: Queue): string {
    return queue === "clock" ? this.#keys.clocks : this.#keys.expiry;
  }
}
