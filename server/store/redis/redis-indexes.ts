import type { Room } from "../../rooms/room.js";
import { unlessNewer } from "../stored-fields.js";
import type { RedisConnection } from "./connection.js";
import type { DamagedKeys } from "./damaged-keys.js";
import type { Keys } from "./keys.js";
import type { RedisReader } from "./redis-reader.js";
import { DUE, FIND_CLAIM, PAGE, REQUEUE } from "./scripts.js";

/** Gives the key of a room, or of a tournament, from its code. */
type KeyOf = (code: string) => string;

/** The queues, claims and pages that rooms and tournaments both have. */
export class RedisIndexes {
  readonly #connection: RedisConnection;
  readonly #keys: Keys;
  readonly #reader: RedisReader;
  readonly #damaged: DamagedKeys;

  constructor(connection: RedisConnection, keys: Keys, reader: RedisReader, damaged: DamagedKeys) {
    this.#connection = connection;
    this.#keys = keys;
    this.#reader = reader;
    this.#damaged = damaged;
  }

  /** The codes that are due in a queue. One whose key has gone is dropped from every index in `zset`. */
  due(keyOf: KeyOf, queue: string, zset: string[], now: number, limit: number): Promise<string[]> {
    const args = [now, limit, Math.random(), keyOf("")].map(String);
    return this.#damaged.guard({ zset }, () => this.#connection.run(DUE, [queue, ...zset], args));
  }

  /** Brings each place in an expiry queue forward to `lifeMs` after that value's last change. */
  async requeue(keyOf: KeyOf, expiry: string, clocks: string, lifeMs: number): Promise<void> {
    const zset = [expiry, clocks];
    let cursor = "0";
    do {
      const args = [cursor, String(lifeMs), keyOf("")];
      cursor = await this.#damaged.guard({ zset }, () => this.#connection.run<string>(REQUEUE, zset, args));
    } while (cursor !== "0");
  }

  /** The code of whatever holds a claim. */
  async findClaim(keyOf: KeyOf, name: string): Promise<string | undefined> {
    const claim = this.#keys.claim(name);
    const find = () => this.#connection.run<string | null>(FIND_CLAIM, [claim], [keyOf("")]);
    return (await this.#damaged.guard({ string: [claim] }, find)) ?? undefined;
  }

  /** The rooms or games of an index, from its highest score, starting below the member `after` if it is given. */
  page(index: string, kind: "room" | "game", limit: number, after = ""): Promise<Room[]> {
    const names = () => this.#connection.run<string[]>(PAGE, [index], [String(limit), after]);
    return this.#fullPage(index, kind, names);
  }

  /** The rooms of a lobby, from its highest rank, or the highest below one. */
  lobbyPage(lobby: string, count: number, below?: number): Promise<Room[]> {
    const highest = below === undefined ? "+inf" : `(${below}`;
    const range = { BY: "SCORE", REV: true, LIMIT: { offset: 0, count } } as const;
    const codes = () => this.#connection.use((redis) => redis.zRange(lobby, highest, "-inf", range));
    return this.#fullPage(lobby, "room", codes);
  }

  /** Names that lead nowhere are taken out of the index, and the page is read again to fill it. */
  #fullPage(index: string, kind: "room" | "game", names: () => Promise<string[]>): Promise<Room[]> {
    return this.#damaged.guard({ zset: [index] }, async () => {
      for (;;) {
        const page = await names();
        const rooms = await Promise.all(
          page.map((name) => this.#reader[kind](name).catch((error) => unlessNewer(error) ?? ("newer" as const))),
        );
        const missing = page.filter((_, at) => !rooms[at]);
        if (missing.length === 0) return rooms.filter((room) => typeof room === "object");
        await this.#connection.use((redis) => redis.zRem(index, missing));
      }
    });
  }
}
