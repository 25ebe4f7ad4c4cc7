import { areShorter, type Lifetimes, shortestLifeMs } from "../../model/expiry.js";
import { humansIn, type Room } from "../../model/room.js";
import type { Removal, Write } from "../../model/write.js";
import type { Log } from "../../telemetry/log.js";
import type { HistoryPage, Queue, RoomStore } from "../room-store.js";
import { lifetimesSchema, parseValue } from "../stored-values.js";
import type { RedisConnection } from "./connection.js";
import { FORMAT, type Keys } from "./keys.js";
import type { RedisPeers } from "./redis-peers.js";
import { RedisReader } from "./redis-reader.js";
import { DUE, FIND_CLAIM, IF_VERSION, PAGE, REPLACE, REQUEUE } from "./scripts.js";
import { type Command, removeCommands, saveCommands } from "./writes.js";

/** How long closing waits for the answers to writes in progress. */
const CLOSE_WAIT_MS = 1000;

/** The store that any number of nodes share: one Redis or Valkey. */
export class RedisStore implements RoomStore {
  readonly #connection: RedisConnection;
  readonly #keys: Keys;
  readonly #reader: RedisReader;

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
  }

  async ping(): Promise<void> {
    this.peers.subscriber.requireUp();
    // This changes nothing, but a Redis that is full or read-only refuses it.
    await this.#connection.use((redis) => redis.set(this.#keys.format, FORMAT, { condition: "NX" }));
  }

  countRooms(): Promise<number> {
    return this.#connection.use((redis) => redis.zCard(this.#keys.expiry));
  }

  load(code: string): Promise<Room | undefined> {
    return this.#reader.room(code);
  }

  save(write: Write): Promise<boolean> {
    const { code, version } = write.room;
    const claims = write.seating?.takes.map(this.#keys.claim);
    return this.#ifVersion(code, version - 1, saveCommands(this.#keys, write), claims);
  }

  remove(removal: Removal): Promise<boolean> {
    return this.#ifVersion(removal.code, removal.version, removeCommands(this.#keys, removal));
  }

  due(queue: Queue, now: number, limit: number): Promise<string[]> {
    const { expiry, clocks, lobby, room } = this.#keys;
    const args = [now, limit, Math.random(), room("")].map(String);
    return this.#connection.run(DUE, [this.#queue(queue), expiry, clocks, lobby], args);
  }

  async reschedule(queue: Queue, { code, version }: Room, time: number | undefined): Promise<void> {
    const key = this.#queue(queue);
    // Deleting first lets this work on a full Redis.
    const add = time === undefined ? [] : [["ZADD", key, time, code]];
    await this.#ifVersion(code, version, [["ZREM", key, code], ...add]);
  }

  async applyLifetimes({ idleSeconds, abandonedSeconds }: Lifetimes): Promise<void> {
    const { lifetimes: key, expiry, clocks, room } = this.#keys;
    const lifetimes = { idleSeconds, abandonedSeconds };
    const earlier = parseValue(await this.#connection.use((redis) => redis.get(key)), lifetimesSchema);
    if (areShorter(lifetimes, earlier)) {
      let cursor = "0";
      do {
        const args = [cursor, String(shortestLifeMs(lifetimes)), room("")];
        cursor = await this.#connection.run<string>(REQUEUE, [expiry, clocks], args);
      } while (cursor !== "0");
    }
    await this.#connection.run(REPLACE, [key], [JSON.stringify(lifetimes)]);
  }

  async findClaim(name: string): Promise<string | undefined> {
    const { claim, room } = this.#keys;
    return (await this.#connection.run<string | null>(FIND_CLAIM, [claim(name)], [room("")])) ?? undefined;
  }

  list(limit: number): Promise<Room[]> {
    return this.#page(this.#keys.lobby, this.#reader.room, limit);
  }

  roomsOf(playerId: string, limit: number): Promise<Room[]> {
    return this.#page(this.#keys.roomsOf(playerId), this.#reader.room, limit);
  }

  findGame(gameId: string): Promise<Room | undefined> {
    return this.#reader.game(gameId);
  }

  async history(playerId: string, limit: number, after?: Room): Promise<HistoryPage> {
    const { gamesOf, totalsOf } = this.#keys;
    const [games, { wins = 0, losses = 0, draws = 0 }] = await Promise.all([
      this.#page(gamesOf(playerId), this.#reader.game, limit, after?.gameId),
      this.#connection.use((redis) => redis.hGetAll(totalsOf(playerId))),
    ]);
    return { games, totals: { wins: +wins, losses: +losses, draws: +draws } };
  }

  async pruneGames(endedBefore: number, count: number): Promise<number> {
    const { games, game, gamesOf } = this.#keys;
    const oldest = { BY: "SCORE", LIMIT: { offset: 0, count } } as const;
    const ids = await this.#connection.use((redis) => redis.zRange(games, "-inf", `(${endedBefore}`, oldest));
    if (ids.length === 0) return 0;
    const found = (await Promise.all(ids.map(this.#reader.game))).filter((room) => room !== undefined);
    // A full Redis refuses a transaction. In this order, a batch that is cut short is finished by the next.
    await this.#connection.use((redis) => {
      const unlisted = found.flatMap((room) => humansIn(room).map((id) => redis.zRem(gamesOf(id), room.gameId)));
      return Promise.all([...unlisted, redis.del(ids.map(game)), redis.zRem(games, ids)]);
    });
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

  async #ifVersion(code: string, version: number, commands: Command[], absent: string[] = []): Promise<boolean> {
    const args = [String(version)];
    for (const command of commands) args.push(String(command.length), ...command.map(String));
    return (await this.#connection.run<number>(IF_VERSION, [this.#keys.room(code), ...absent], args)) === 1;
  }

  #queue(queue: Queue): string {
    return queue === "clock" ? this.#keys.clocks : this.#keys.expiry;
  }

  #page(index: string, read: RedisReader["room"], limit: number, after = ""): Promise<Room[]> {
    return this.#reader.page(index, () => this.#connection.run(PAGE, [index], [String(limit), after]), read);
  }
}
