import { messageOf } from "@tictactoe/shared/text";
import { nanoid } from "nanoid";
import { StartupError } from "../../support/errors.js";
import type { Settings } from "../../support/settings.js";
import { type RedisClient, RedisConnection } from "./connection.js";
import type { RedisAddress } from "./keys.js";

/**
 * Every command that the store sends or that its scripts call, with arguments that Redis will queue. The ACL in
 * docs/redis.md grants these, with `MULTI` for this check and `SELECT` for connecting.
 */
export const COMMANDS = {
  DEL: "key",
  EVAL: "return 1 key",
  EVALSHA: "0 1 key",
  EXISTS: "key",
  EXPIRE: "key 1",
  GET: "key",
  HDEL: "key field",
  HEXISTS: "key field",
  HGET: "key field",
  HGETALL: "key",
  HINCRBY: "key field 1",
  HMGET: "key field",
  HSET: "key field 1",
  MGET: "key key key key",
  PERSIST: "key",
  PING: "",
  PUBLISH: "channel message",
  PUBSUB: "NUMSUB channel",
  RENAME: "key key",
  SCAN: "0",
  SET: "key 1",
  SUBSCRIBE: "channel",
  TIME: "",
  UNSUBSCRIBE: "channel",
  ZADD: "key 1 member",
  ZCARD: "key",
  ZCOUNT: "key 0 1",
  ZRANGE: "key 0 1",
  ZREM: "key member",
  ZREMRANGEBYRANK: "key 0 1",
  ZREVRANK: "key member",
  ZSCAN: "key 0",
};

/** What Redis needs so that a power cut or a lack of memory loses no acknowledged move. */
const DURABLE = {
  appendonly: "yes",
  appendfsync: "always",
  "no-appendfsync-on-rewrite": "no",
  "maxmemory-policy": "noeviction",
};

const CLUSTER = /^(CROSSSLOT|MOVED|ASK|CLUSTERDOWN)\b|in cluster mode/;
/** Before 6.2, `ZRANGE` has no `BYSCORE`. Before 6, `AUTH` takes no user. */
const TOO_OLD = /^ERR (syntax error|wrong number of arguments for 'auth')/;
const UNKNOWN_COMMAND = /^ERR unknown (sub)?command/i;

/** A command, and what Redis said when it refused that. */
type RefusedCommand = readonly [command: string, reply: string];

/**
 * Rejects with `StartupError` if a Redis is a cluster, is too old, or withholds a command, key or channel that the store
 * needs, and with `sync` at `full`, if it shows that it is not durable. It writes nothing. Returns the settings that
 * `sync` needs and that Redis does not show.
 */
export async function checkRequirements(address: RedisAddress, sync: Settings["sync"]): Promise<string[]> {
  let refusals: RefusedCommand[] = [];
  let shown: Record<string, string | undefined> = DURABLE;
  const connection = new RedisConnection(address.url, {
    async prepare(client) {
      if (sync === "full") shown = await readSettings(client);
      refusals = await tryCommands(client, address);
    },
  });
  try {
    await connection.open();
  } catch (error) {
    // This is all that a Valkey cluster says to a database number. Its database 0 shows whether it is one.
    if (messageOf(error).includes("DB index is out of range")) {
      await checkRequirements({ ...address, url: new URL("/", address.url).href }, sync);
    }
    // Connecting sends only `AUTH` and `SELECT`, and an ACL cannot withhold the first.
    throw explain([["SELECT", messageOf(error)]], address) ?? error;
  } finally {
    connection.close();
  }
  const problem = explain(refusals, address);
  if (problem) throw problem;

  const unmet = Object.entries(DURABLE).filter(([name, value]) => shown[name] !== value);
  const settings = unmet.map((pair) => pair.join(" "));
  if (unmet.every(([name]) => shown[name] === undefined)) return settings;
  throw new StartupError(
    `${address.name} can lose acknowledged moves. Set: ${settings.join(", ")}. See docs/redis.md, or accept the risk with --sync normal.`,
  );
}

/** The durable settings that Redis shows. Hosted services often refuse `CONFIG`, and `INFO` has two of them. */
async function readSettings(client: RedisClient): Promise<Record<string, string | undefined>> {
  const info = await client.info().catch(() => "");
  const field = (name: string) => new RegExp(`^${name}:(\\S+)`, "m").exec(info)?.[1];
  const appends = field("aof_enabled");
  const fromInfo = {
    appendonly: appends && (appends === "1" ? "yes" : "no"),
    "maxmemory-policy": field("maxmemory_policy"),
  };
  const fromConfig = await Promise.all(Object.keys(DURABLE).map((name) => client.configGet(name).catch(() => ({}))));
  return Object.assign(fromInfo, ...fromConfig);
}

/**
 * Redis checks a command's name, permissions and cluster slots as it queues it in a transaction. This one is never
 * executed: closing the connection discards it.
 */
async function tryCommands(client: RedisClient, { prefix, database }: RedisAddress): Promise<RefusedCommand[]> {
  const refusals: RefusedCommand[] = [];
  // Only a grant of the whole prefix covers a random name, and several such keys span a cluster's slots.
  const fill = (word: string): string =>
    word === "key" ? prefix + nanoid() : word === "channel" ? `${prefix}${database}:${nanoid()}` : word;
  const isAccepted = async (command: string, args: string): Promise<boolean> => {
    try {
      await client.sendCommand([command, ...args.split(" ").filter(Boolean).map(fill)]);
      return true;
    } catch (error) {
      refusals.push([command, messageOf(error)]);
      return false;
    }
  };
  await isAccepted("ZRANGE", "key 0 1 BYSCORE");
  if (await isAccepted("MULTI", "")) {
    await Promise.all(Object.entries(COMMANDS).map(([command, args]) => isAccepted(command, args)));
  }
  return refusals;
}

/** Passes over any other refusal, such as for a wrong password or a lack of memory: opening the store meets it next. */
function explain(refusals: RefusedCommand[], { name, prefix }: RedisAddress): StartupError | undefined {
  const refused = (pattern: RegExp): string =>
    [...new Set(refusals.filter(([, reply]) => pattern.test(reply)).map(([command]) => command))].join(", ");
  if (refused(CLUSTER)) {
    return new StartupError(`${name} is a Redis Cluster, which is not supported. Use a Redis with cluster mode off.`);
  }
  if (refused(TOO_OLD)) return new StartupError(`${name} is older than Redis 6.2. Upgrade it.`);
  const unknown = refused(UNKNOWN_COMMAND);
  if (unknown) return new StartupError(`${name} does not have ${unknown}. Look for rename-command in its settings.`);
  const forbidden = refused(/^NOPERM .*to run/);
  const withheld = [
    forbidden && `run ${forbidden}`,
    refused(/^NOPERM .*to access .*\bkeys?\b/) && `read and write all keys that start with "${prefix}"`,
    refused(/^NOPERM .*to access .*\bchannels?\b/) && `use all channels that start with "${prefix}"`,
  ].filter(Boolean);
  if (withheld.length === 0) return undefined;
  return new StartupError(`The user of ${name} may not ${withheld.join(", or ")}. Give it the ACL in docs/redis.md.`);
}
