import { humansIn, matchKey, type Room } from "../../rooms/room.js";
import { Snapshot } from "../../rooms/snapshot.js";
import type { History, RoomStore } from "../room-store.js";
import type { Keys } from "./keys.js";
import type { Line } from "./line.js";
import type { RedisPeers } from "./redis-peers.js";
import { IF_VERSION, WAITING_ROOM } from "./scripts.js";
import { type Command, removing, saving } from "./writes.js";

/** The store that any number of nodes share: one Redis or Valkey. */
export class RedisStore implements RoomStore {
  readonly #line: Line;
  readonly #keys: Keys;

  constructor(
    readonly name: string,
    readonly peers: RedisPeers,
    line: Line,
    keys: Keys,
  ) {
    this.#line = line;
    this.#keys = keys;
  }

  /** Checking in takes a write, and a subscription. */
  async ping(): Promise<void> {
    await this.peers.shareOutage(0);
  }

  countRooms(): Promise<number> {
    return this.#line.use((redis) => redis.zCard(this.#keys.due));
  }

  async load(code: string): Promise<Snapshot | undefined> {
    return snapshotIn(await this.#line.use((redis) => redis.hGet(this.#keys.room(code), "data")));
  }

  save(before: Room | undefined, after: Snapshot, checkBy?: number): Promise<boolean> {
    const { room } = after;
    const commands = saving(this.#keys, before, room, after.toStored(), checkBy);
    const waitsFor = !before && matchKey(room);
    return this.#ifVersion(room.code, before?.version ?? 0, commands, waitsFor ? [this.#keys.waiting(waitsFor)] : []);
  }

  remove(room: Room, reason: string): Promise<boolean> {
    return this.#ifVersion(room.code, room.version, removing(this.#keys, room, reason));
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

  async waitingRoom(key: string): Promise<string | undefined> {
    const { waiting, room } = this.#keys;
    return (await this.#line.run<string | null>(WAITING_ROOM, [waiting(key)], [room("")])) ?? undefined;
  }

  list(limit: number): Promise<Snapshot[]> {
    return this.#highestRooms(this.#keys.lobby, limit);
  }

  roomsOf(playerId: string, limit: number): Promise<Snapshot[]> {
    return this.#highestRooms(this.#keys.roomsOf(playerId), limit);
  }

  async findGame(gameId: string): Promise<Snapshot | undefined> {
    return snapshotIn(await this.#line.use((redis) => redis.get(this.#keys.game(gameId))));
  }

  async history(playerId: string, limit: number, after?: Room): Promise<History> {
    const { gamesOf, totalsOf } = this.#keys;
    const page = { BY: "SCORE", REV: true, LIMIT: { offset: 0, count: limit } } as const;
    const [ids, { wins = 0, losses = 0, draws = 0 }] = await Promise.all([
      this.#line.use((redis) => redis.zRange(gamesOf(playerId), after ? `(${after.updatedAt}` : "+inf", "-inf", page)),
      this.#line.use((redis) => redis.hGetAll(totalsOf(playerId))),
    ]);
    return { games: await this.#findGames(ids), totals: { wins: +wins, losses: +losses, draws: +draws } };
  }

  async pruneGames(endedBefore: number, limit: number): Promise<void> {
    const { games, game, gamesOf } = this.#keys;
    const ids = await this.#lowest(games, `(${endedBefore}`, limit);
    if (ids.length === 0) return;
    const found = await this.#findGames(ids);
    // A full Redis refuses a transaction. In this order, a batch that is cut short is finished by the next.
    await this.#line.use((redis) => {
      const unlisted = found.flatMap(({ room }) => humansIn(room).map((id) => redis.zRem(gamesOf(id), room.gameId)));
      return Promise.all([...unlisted, redis.del(ids.map(game)), redis.zRem(games, ids)]);
    });
  }

  async close(): Promise<void> {
    // Replies come in order, so this one follows those of the writes in hand.
    await Promise.allSettled([this.#line.use((redis) => redis.ping())]);
    this.#line.close();
    this.peers.news.close();
  }

  async #ifVersion(code: string, version: number, commands: Command[], absent: string[] = []): Promise<boolean> {
    const args = [String(version)];
    for (const command of commands) args.push(String(command.length), ...command.map(String));
    return (await this.#line.run<number>(IF_VERSION, [this.#keys.room(code), ...absent], args)) === 1;
  }

  async #findGames(ids: string[]): Promise<Snapshot[]> {
    return (await Promise.all(ids.map((id) => this.findGame(id)))).filter((game) => game !== undefined);
  }

  #lowest(index: string, most: number | string, count: number): Promise<string[]> {
    return this.#line.use((redis) => redis.zRange(index, "-inf", most, { BY: "SCORE", LIMIT: { offset: 0, count } }));
  }

  async #highestRooms(index: string, limit: number): Promise<Snapshot[]> {
    const codes = await this.#line.use((redis) => redis.zRange(index, 0, limit - 1, { REV: true }));
    return (await Promise.all(codes.map((code) => this.load(code)))).filter((room) => room !== undefined);
  }
}

function snapshotIn(text: string | null): Snapshot | undefined {
  return text === null ? undefined : Snapshot.fromStored(text);
}
