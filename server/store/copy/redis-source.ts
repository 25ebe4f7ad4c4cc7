import { messageOf } from "@tictactoe/shared/text";
import { withTurnFrom } from "../../clocks/deadlines.js";
import type { Settings } from "../../support/settings.js";
import { StartupError } from "../../support/startup-error.js";
import { parseAddress } from "../redis/address.js";
import { ignore, RedisConnection } from "../redis/connection.js";
import { isWrongType } from "../redis/damaged-keys.js";
import { FORMAT, type Keys, keysFor, startingWith } from "../redis/keys.js";
import { checkRequirements } from "../redis/requirements.js";
import type { Command } from "../redis/writes.js";
import { outageSchema, parseValue } from "../stored-values.js";
import { COPYING_FORMAT, unfinishedCopy } from "../unfinished-copy.js";
import { COPY_BATCH, entryIn, type Found, type Kind, type Source, totalsIn, type Uptime } from "./entries.js";

/** Connects to a Redis that holds a store, and that no node is using. */
export function openRedisSource(url: string): Promise<Source> {
  return connect(url, "normal", async (redis, format) => {
    if (format !== null) return redis;
    throw new StartupError(
      `${redis.name} has no store with the prefix "${redis.keys.prefix}". Check the URL's database and ?prefix=.`,
    );
  });
}

/** Connects to a Redis that no node is using, and hands it to `open` with its format, which is `null` if it has no store. */
export async function connect<Opened>(
  url: string,
  sync: Settings["sync"],
  open: (redis: RedisSource, format: string | null) => Promise<Opened>,
): Promise<Opened> {
  const address = parseAddress(url);
  const connection = new RedisConnection(address.url, { prepare: async () => {}, restored: ignore });
  // The two stores may differ only in their prefix, which is all that the query can hold.
  const redis = new RedisSource(address.name + new URL(url).search, keysFor(address), connection);
  try {
    await checkRequirements(address, sync);
    await connection.open();
    const format = await redis.format();
    await redis.requireUnused();
    return await open(redis, format);
  } catch (error) {
    connection.close();
    if (error instanceof StartupError) throw error;
    throw new StartupError(`Cannot use ${address.name} (${messageOf(error)}). Check its URL, and that it is running.`);
  }
}

/** Reads a Redis as it is. Format 1 has the same keys for all that it holds. */
class RedisSource implements Source {
  readonly #connection: RedisConnection;

  constructor(
    readonly name: string,
    readonly keys: Keys,
    connection: RedisConnection,
  ) {
    this.#connection = connection;
  }

  send<Reply>(command: Command): Promise<Reply> {
    return this.#connection.use((redis) => redis.sendCommand<Reply>(command.map(String)));
  }

  /** Rejects with `StartupError` unless it is one that can be read, or there is none. */
  async format(): Promise<string | null> {
    const { name, keys } = this;
    const format = await this.send<string | null>(["GET", keys.format]);
    if (format === COPYING_FORMAT) throw unfinishedCopy(name, keys.prefix);
    if (format === null || (Number(format) >= 1 && Number(format) <= FORMAT)) return format;
    throw new StartupError(
      Number(format) > FORMAT
        ? `${name} is from a newer version. Upgrade tictactoe-rooms.`
        : `Another program's keys in ${name} have this prefix. Add ?prefix=TEXT to the URL.`,
    );
  }

  async requireUnused(): Promise<void> {
    const { nodes, nodeChannel, activityChannel } = this.keys;
    // Every node subscribes to the activity channel, except those of format 1.
    const ids = Object.keys(await this.#connection.use((redis) => redis.hGetAll(nodes)));
    const channels = [activityChannel, ...ids.map((id) => nodeChannel + id)];
    const subscribers = await this.#connection.use((redis) => redis.pubSubNumSub(channels));
    if (Object.values(subscribers).some((count) => count > 0)) {
      throw new StartupError(`${this.name} is in use by a server. Stop all its nodes first.`);
    }
  }

  count(kind: Kind): Promise<number> {
    return this.#count(this.#keyOf(kind, ""));
  }

  countSetAside(): Promise<number> {
    return this.#count(this.keys.damagedPrefix);
  }

  names(kind: Kind): AsyncIterable<string[]> {
    return kind === "game" ? this.#gameIds() : this.#scan(this.#keyOf(kind, ""));
  }

  read(kind: Kind, names: string[]): Promise<Found[]> {
    const damagedIfWrongType = (error: unknown): Found => {
      if (isWrongType(error)) return "damaged";
      throw error;
    };
    return Promise.all(names.map((name) => this.#read(kind, name).catch(damagedIfWrongType)));
  }

  async uptime(): Promise<Uptime> {
    const aliveAt = await this.send<string | null>(["HGET", this.keys.time, "aliveAt"]);
    const outages = await this.send<string[]>(["ZRANGE", this.keys.outages, 0, -1]);
    return { aliveAt: Number(aliveAt) || 0, outages: outages.flatMap((json) => parseValue(json, outageSchema) ?? []) };
  }

  close(): void {
    this.#connection.close();
  }

  async #read(kind: Kind, name: string): Promise<Found> {
    const key = this.#keyOf(kind, name);
    if (kind === "game") {
      const data = await this.send<string | null>(["GET", key]);
      return data === null ? "missing" : entryIn({ kind, name, data });
    }
    const fields = await this.#connection.use((redis) => redis.hGetAll(key));
    if (Object.keys(fields).length === 0) return "missing";
    const { wins = 0, losses = 0, draws = 0, version, data = "", turnSavedAt } = fields;
    if (kind === "totals") return totalsIn(name, [wins, losses, draws]);
    const found = entryIn({ kind, name, version: Number(version), data });
    if (typeof found === "string" || found.kind !== "room") return found;
    return { ...found, room: withTurnFrom(found.room, Number(turnSavedAt)) };
  }

  async *#gameIds(): AsyncIterable<string[]> {
    const { games, game } = this.keys;
    // An index that was damaged has started again, so any games that it lacks are the oldest.
    for await (const ids of this.#scan(game(""))) {
      const ranks = await Promise.all(ids.map((id) => this.send(["ZREVRANK", games, id])));
      yield ids.filter((_, at) => ranks[at] === null);
    }
    for (let first = 0; ; first += COPY_BATCH) {
      const ids = await this.send<string[]>(["ZRANGE", games, first, first + COPY_BATCH - 1]);
      if (ids.length === 0) return;
      yield ids;
    }
  }

  /** What follows `start` in the name of each key that has it. */
  async *#scan(start: string): AsyncIterable<string[]> {
    const pattern = startingWith(start);
    let cursor = "0";
    do {
      const [next, keys] = await this.send<[string, string[]]>(["SCAN", cursor, "MATCH", pattern, "COUNT", COPY_BATCH]);
      if (keys.length > 0) yield keys.map((key) => key.slice(start.length));
      cursor = next;
    } while (cursor !== "0");
  }

  async #count(start: string): Promise<number> {
    let count = 0;
    for await (const names of this.#scan(start)) count += names.length;
    return count;
  }

  #keyOf(kind: Kind, name: string): string {
    return this.keys[kind === "totals" ? "totalsOf" : kind](name);
  }
}
