// A Redis as either end of a copy. Every format has the same keys for all that it holds.

import { messageOf } from "@tictactoe/shared/text";
import { StartupError } from "../../support/errors.js";
import { parseValue } from "../../support/json.js";
import type { Settings } from "../../support/settings.js";
import { BATCH, forAll } from "../../support/tasks.js";
import { outageSchema, type Uptime } from "../peers.js";
import { requireEmpty, walk } from "../reader.js";
import { type Source, type Table, type Target, unfinishedCopy } from "../store.js";
import { RedisConnection } from "./connection.js";
import { COPYING_FORMAT, FORMAT, keysFor, parseAddress } from "./keys.js";
import { holds, Keyspace } from "./keyspace.js";
import { readRedisFormat } from "./redis-store.js";
import { checkRequirements } from "./requirements.js";
import { redisTables } from "./tables.js";

/** A Redis that no node is using. */
interface Stopped extends Pick<Source, "name" | "requireUnused" | "close"> {
  readonly space: Keyspace;
  /** `null` if it has no store. */
  readonly format: string | null;
}

/** Connects to a Redis that holds a store. */
export function openRedisSource(url: string): Promise<Source> {
  return connect(url, "normal", async ({ space, format, ...redis }) => {
    const { keys } = space;
    if (format === null) {
      throw new StartupError(
        `${redis.name} has no store with the prefix "${keys.prefix}". Check the URL's database and ?prefix=.`,
      );
    }
    return {
      ...redis,
      tables: Object.values(redisTables(space)),
      names: (table) => (table.kind === "game" ? gamesInOrder(space, table) : walk(table)),

      async countSetAside() {
        const damaged = walk({ scan: (text, cursor) => space.scan(keys.damagedPrefix, text, cursor) });
        let count = 0;
        for await (const names of damaged) count += names.length;
        return count;
      },

      async uptime() {
        const aliveAt = Number(await space.send("HGET", keys.time, "aliveAt")) || 0;
        const outages = await space.send<string[]>("ZRANGE", keys.outages, 0, -1);
        return { aliveAt, outages: outages.flatMap((json) => parseValue(json, outageSchema) ?? []) };
      },
    };
  });
}

async function* gamesInOrder(space: Keyspace, table: Table): AsyncIterable<string[]> {
  const { games } = space.keys;
  // An index that was damaged has started again, so any games that it lacks are the oldest.
  for await (const ids of walk(table)) {
    const ranks = await Promise.all(ids.map((id) => space.send("ZREVRANK", games, id)));
    yield ids.filter((_, at) => ranks[at] === null);
  }
  for (let first = 0; ; first += BATCH) {
    const ids = await space.send<string[]>("ZRANGE", games, first, first + BATCH - 1);
    if (ids.length === 0) return;
    // The index still names a game that has been set aside.
    const found = await Promise.all(ids.map((id) => space.send("EXISTS", space.keys.game(id))));
    yield ids.filter((_, at) => found[at]);
  }
}

/** Connects to a Redis that has no rows under its prefix, and marks it. One that it refuses is left as it was. */
export function openRedisTarget(url: string, sync: Settings["sync"]): Promise<Target> {
  return connect(url, sync, async ({ space, format, ...redis }) => {
    const { keys } = space;
    const tables = redisTables(space);
    await requireEmpty(redis.name, Object.values(tables));
    // Of two copies that race, only one finds the format as it read it.
    if (!(await space.transact([holds(keys.format, format ?? "")], [["SET", keys.format, COPYING_FORMAT]]))) {
      throw new StartupError(`${redis.name} is in use by a server or another copy. Stop that first.`);
    }
    const finish = async ({ aliveAt, outages }: Uptime): Promise<void> => {
      await space.send("DEL", keys.time, keys.outages, keys.nodes, keys.formatOneOutage);
      await space.send("HSET", keys.time, "aliveAt", aliveAt);
      await forAll(outages, (outage) => space.send("ZADD", keys.outages, outage.to, JSON.stringify(outage)));
      await space.send("SET", keys.format, FORMAT);
    };
    return { ...redis, tables, unfinished: unfinishedCopy(redis.name, keys.prefix).message, finish };
  });
}

async function connect<Opened>(
  url: string,
  sync: Settings["sync"],
  open: (redis: Stopped) => Promise<Opened>,
): Promise<Opened> {
  const address = parseAddress(url);
  const connection = new RedisConnection(address.url);
  const space = new Keyspace(connection, keysFor(address));
  // The two stores may differ only in their prefix, which is all that the query can hold.
  const name = address.name + new URL(url).search;
  try {
    await checkRequirements(address, sync);
    await connection.open();
    const format = await space.send<string | null>("GET", space.keys.format);
    if (format !== null) readRedisFormat(format, name, space.keys);
    const requireUnused = (): Promise<void> => requireNoNodes(space, name);
    await requireUnused();
    return await open({ name, space, format, requireUnused, close: () => connection.close() });
  } catch (error) {
    connection.close();
    if (error instanceof StartupError) throw error;
    throw new StartupError(`Cannot use ${address.name} (${messageOf(error)}). Check its URL, and that it is running.`);
  }
}

async function requireNoNodes({ keys, connection }: Keyspace, name: string): Promise<void> {
  // Every node subscribes to the channel of questions, except those of format 1.
  const ids = Object.keys(await connection.use((redis) => redis.hGetAll(keys.nodes)));
  const channels = [keys.questionChannel, ...ids.map((id) => keys.nodeChannel + id)];
  const subscribers = await connection.use((redis) => redis.pubSubNumSub(channels));
  if (Object.values(subscribers).some((count) => count > 0)) {
    throw new StartupError(`${name} is in use by a server. Stop all its nodes first.`);
  }
}
