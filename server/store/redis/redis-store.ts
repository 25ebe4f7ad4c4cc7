import { humansIn, type Room } from "../../model/room.js";
import type { Removal, Write } from "../../model/write.js";
import type { HistoryPage, RoomStore } from "../room-store.js";
import { fromStored } from "../stored-room.js";
import type { RedisConnection } from "./connection.js";
import type { Keys } from "./keys.js";
import type { RedisPeers } from "./redis-peers.js";
import { FIND_CLAIM, IF_VERSION } from "./scripts.js";
import { type Command, removeCommands, saveCommands } from "./writes.js";

/** The store that any number of nodes share: one Redis or Valkey. */
export class RedisStore implements RoomStore {
  readonly #connection: RedisConnection;
  readonly #keys: Keys;

  constructor(
    readonly name: string,
    readonly peers: RedisPeers,
    connection: RedisConnection,
    keys: Keys,
  ) {
    this.#connection = connection;
    this.#keys = keys;
  }

  /** Checking in takes a write, and a subscription. */
  async ping(): Promise<void> {
    await this.peers.shareOutage(0);
  }

  countRooms(): Promise<number> {
    return this.#connection.use((redis) => redis.zCard(this.#keys.due));
  }

  async load(code: string): Promise<Room | undefined> {
    return roomIn(await this.#connection.use((redis) => redis.hGet(this.#keys.room(code), "data")));
  }

  save(write: Write): Promise<boolean> {
    const { code, version } = write.room;
    const claims = write.seating?.takes.map(this.#keys.claim);
    return this.#ifVersion(code, version - 1, saveCommands(this.#keys, write), claims);
  }

  remove(removal: Removal): Promise<boolean> {
    return this.#ifVersion(removal.code, removal.version, removeCommands(this.#keys, removal));
  }

  async due(now: number, limit: number): Promise<string[]> {
    const { due, lobby } = this.#keys;
    const codes = await this.#lowest(due, now, limit);
    // A room that Redis has evicted would otherwise be due for ever.
    const forgetIfGone = (code: string) =>
      this.#ifVersion(
        code,
        0,
        [due, lobby].map((index) => ["ZREM", index, code]),
      );
    const isGone = await Promise.all(codes.map(forgetIfGone));
    return codes.filter((_, i) => !isGone[i]);
  }

  async postpone({ code, version }: Room, until: number): Promise<void> {
    await this.#ifVersion(code, version, [["ZADD", this.#keys.due, until, code]]);
  }

  async findClaim(name: string): Promise<string | undefined> {
    const { claim, room } = this.#keys;
    return (await this.#connection.run<string | null>(FIND_CLAIM, [claim(name)], [room("")])) ?? undefined;
  }

  list(limit: number): Promise<Room[]> {
    return this.#highestRooms(this.#keys.lobby, limit);
  }

  roomsOf(playerId: string, limit: number): Promise<Room[]> {
    return this.#highestRooms(this.#keys.roomsOf(playerId), limit);
  }

  async findGame(gameId: string): Promise<Room | undefined> {
    return roomIn(await this.#connection.use((redis) => redis.get(this.#keys.game(gameId))));
  }

  async history(playerId: string, limit: number, after?: Room): Promise<HistoryPage> {
    const { gamesOf, totalsOf } = this.#keys;
    const page = { BY: "SCORE", REV: true, LIMIT: { offset: 0, count: limit } } as const;
    const [ids, { wins = 0, losses = 0, draws = 0 }] = await Promise.all([
      this.#connection.use((redis) =>
        redis.zRange(gamesOf(playerId), after ? `(${after.updatedAt}` : "+inf", "-inf", page),
      ),
      this.#connection.use((redis) => redis.hGetAll(totalsOf(playerId))),
    ]);
    return { games: await this.#findGames(ids), totals: { wins: +wins, losses: +losses, draws: +draws } };
  }

  async pruneGames(endedBefore: number, limit: number): Promise<void> {
    const { games, game, gamesOf } = this.#keys;
    const ids = await this.#lowest(games, `(${endedBefore}`, limit);
    if (ids.length === 0) return;
    const found = await this.#findGames(ids);
    // A full Redis refuses a transaction. In this order, a batch that is cut short is finished by the next.
    await this.#connection.use((redis) => {
      const unlisted = found.flatMap((room) => humansIn(room).map((id) => redis.zRem(gamesOf(id), room.gameId)));
      return Promise.all([...unlisted, redis.del(ids.map(game)), redis.zRem(games, ids)]);
    });
  }

  async close(): Promise<void> {
    // Replies come in order, so this one follows those of the writes in progress.
    await Promise.allSettled([this.#connection.use((redis) => redis.ping())]);
    this.#connection.close();
    this.peers.subscriber.close();
  }

  async #ifVersion(code: string, version: number, commands: Command[], absent: string[] = []): Promise<boolean> {
    const args = [String(version)];
    for (const command of commands) args.push(String(command.length), ...command.map(String));
    return (await this.#connection.run<number>(IF_VERSION, [this.#keys.room(code), ...absent], args)) === 1;
  }

  async #findGames(ids: string[]): Promise<Room[]> {
    return (await Promise.all(ids.map((id) => this.findGame(id)))).filter((game) => game !== undefined);
  }

  #lowest(index: string, most: number | string, count: number): Promise<string[]> {
    return this.#connection.use((redis) =>
      redis.zRange(index, "-inf", most, { BY: "SCORE", LIMIT: { offset: 0, count } }),
    );
  }

  async #highestRooms(index: string, limit: number): Promise<Room[]> {
    const codes = await this.#connection.use((redis) => redis.zRange(index, 0, limit - 1, { REV: true }));
    return (await Promise.all(codes.map((code) => this.load(code)))).filter((room) => room !== undefined);
  }
}

function roomIn(text: string | null): Room | undefined {
  return text === null ? undefined : fromStored(text);
}
