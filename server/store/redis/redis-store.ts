import type { Variant } from "@tictactoe/shared/rules";
import { areShorter, type Lifetimes, shortestLifeMs } from "../../model/expiry.js";
import { humansIn, type Room } from "../../model/room.js";
import type { Removal, Write } from "../../model/write.js";
import type { Log } from "../../telemetry/log.js";
import type { HistoryPage, Queue, RoomStore } from "../room-store.js";
import { lifetimesSchema, parseValue } from "../stored-values.js";
import type { RedisConnection } from "./connection.js";
import { DamagedKeys } from "./damaged-keys.js";
import { FORMAT, type Keys } from "./keys.js";
import type { RedisPeers } from "./redis-peers.js";
import { RedisReader } from "./redis-reader.js";
import { DUE, FIND_CLAIM, IF_VERSION, PAGE, REPLACE, REQUEUE, TOTALS } from "./scripts.js";
import { type Command, removeCommands, saveCommands } from "./writes.js";

/** How long closing waits for the answers to writes in progress. */
const CLOSE_WAIT_MS = 1000;

/** The store that any number of nodes share: one Redis or Valkey. */
export class RedisStore implements RoomStore {
  readonly #connection: RedisConnection;
  readonly #keys: Keys;
  readonly #reader: RedisReader;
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
    return this.#ifVersion(code, version - 1, saveCommands(this.#keys, write), claims);
  }

  remove(removal: Removal): Promise<boolean> {
    return this.#ifVersion(removal.code, removal.version, removeCommands(this.#keys, removal));
  }

  due(queue: Queue, now: number, limit: number): Promise<string[]> {
    const { expiry, clocks, lobbies, room } = this.#keys;
    const args = [now, limit, Math.random(), room("")].map(String);
    const zset = [expiry, clocks, ...lobbies];
    return this.#damaged.guard({ zset }, () => this.#connection.run(DUE, [this.#queue(queue), ...zset], args));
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
    const json = await this.#damaged.guard({ string: [key] }, () => this.#connection.use((redis) => redis.get(key)));
    const earlier = parseValue(json, lifetimesSchema);
    const zset = [expiry, clocks];
    if (areShorter(lifetimes, earlier)) {
      let cursor = "0";
      do {
        const args = [cursor, String(shortestLifeMs(lifetimes)), room("")];
        cursor = await this.#damaged.guard({ zset }, () => this.#connection.run<string>(REQUEUE, zset, args));
      } while (cursor !== "0");
    }
    await this.#connection.run(REPLACE, [key], [JSON.stringify(lifetimes)]);
  }

  async findClaim(name: string): Promise<string | undefined> {
    const { claim, room } = this.#keys;
    const find = () => this.#connection.run<string | null>(FIND_CLAIM, [claim(name)], [room("")]);
    return (await this.#damaged.guard({ string: [claim(name)] }, find)) ?? undefined;
  }

  list(count: number, variant?: Variant, below?: number): Promise<Room[]> {
    const lobby = this.#keys.lobby(variant);
    const highest = below === undefined ? "+inf" : `(${below}`;
    const range = { BY: "SCORE", REV: true, LIMIT: { offset: 0, count } } as const;
    const codes = () => this.#connection.use((redis) => redis.zRange(lobby, highest, "-inf", range));
    return this.#damaged.guard({ zset: [lobby] }, () => this.#reader.page(lobby, codes, (code) => this.load(code)));
  }

  roomsOf(playerId: string, limit: number): Promise<Room[]> {
    return this.#page(this.#keys.roomsOf(playerId), "room", limit);
  }

  findGame(gameId: string): Promise<Room | undefined> {
    return this.#reader.game(gameId);
  }

  async history(playerId: string, limit: number, after?: Room): Promise<HistoryPage> {
    const { gamesOf, totalsOf, damaged } = this.#keys;
    const key = totalsOf(playerId);
    const [games, totals] = await Promise.all([
      this.#page(gamesOf(playerId), "game", limit, after?.gameId),
      this.#connection.run<string[] | null>(TOTALS, [key, damaged("key", key)], []),
    ]);
    if (!totals) this.#damaged.report(key);
    const [wins = 0, losses = 0, draws = 0] = totals ?? [];
    return { games, totals: { wins: +wins, losses: +losses, draws: +draws } };
  }

  async pruneGames(endedBefore: number, count: number): Promise<number> {
    const { games, game, gamesOf } = this.#keys;
    const oldest = { BY: "SCORE", LIMIT: { offset: 0, count } } as const;
    const ids = await this.#damaged.guard({ zset: [games] }, () =>
      this.#connection.use((redis) => redis.zRange(games, "-inf", `(${endedBefore}`, oldest)),
    );
    if (ids.length === 0) return 0;
    const found = (await Promise.all(ids.map((id) => this.#reader.game(id)))).filter((room) => room !== undefined);
    // A full Redis refuses a transaction. In this order, a batch that is cut short is finished by the next.
    const zset = found.flatMap(humansIn).map(gamesOf);
    await this.#damaged.guard({ zset }, () =>
      this.#connection.use((redis) => {
        const unlisted = found.flatMap((room) => humansIn(room).map((id) => redis.zRem(gamesOf(id), room.gameId)));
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

  async #ifVersion(code: string, version: number, commands: Command[], absent: string[] = []): Promise<boolean> {
    const args = [String(version), this.#keys.damaged("key", "")];
    for (const command of commands) args.push(String(command.length), ...command.map(String));
    const damaged = await this.#connection.run<string[] | null>(IF_VERSION, [this.#keys.room(code), ...absent], args);
    for (const key of damaged ?? []) this.#damaged.report(key);
    return damaged !== null;
  }

  #queue(queue: Queue): string {
    return queue === "clock" ? this.#keys.clocks : this.#keys.expiry;
  }

  #page(index: string, kind: "room" | "game", limit: number, after = ""): Promise<Room[]> {
    const names = () => this.#connection.run<string[]>(PAGE, [index], [String(limit), after]);
    return this.#damaged.guard({ zset: [index] }, () =>
      this.#reader.page(index, names, (name) => this.#reader[kind](name)),
    );
  }
}
