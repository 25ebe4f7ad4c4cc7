import { messageOf } from "@tictactoe/shared/text";
import { StartupError } from "../../support/errors.js";
import { parseValue } from "../../support/json.js";
import { walk } from "../reader.js";
import { lifetimesSchema, type Store, type StoreOptions, unfinishedCopy } from "../store.js";
import { type RedisClient, RedisConnection } from "./connection.js";
import { COPYING_FORMAT, FORMAT, type Keys, keysFor, parseAddress } from "./keys.js";
import { Keyspace, replaceCommands } from "./keyspace.js";
import { RedisPeers } from "./redis-peers.js";
import { checkRequirements } from "./requirements.js";
import { UPGRADE } from "./scripts.js";
import { redisTables } from "./tables.js";

/** How long closing waits for the answers to writes in progress. */
const CLOSE_WAIT_MS = 1000;

/** Connects to the store that any number of nodes share: one Redis or Valkey. Rejects with `StartupError` if it cannot. */
export async function openRedis(url: string, { sync, log }: StoreOptions): Promise<Store> {
  const address = parseAddress(url);
  const keys = keysFor(address);
  const commands = new RedisConnection(address.url, {
    async prepare(client) {
      await upgradeFormat(client, keys, address.name);
      await peers.moveSubscriberTo(client);
    },
    restored() {
      log.info({ store: address.name }, "the store is back");
      peers.noteReconnection();
    },
  });
  const space = new Keyspace(commands, keys, log);
  const peers: RedisPeers = new RedisPeers(address.url, space);
  const store = storeOn(address.name, space, peers);
  try {
    const hidden = await checkRequirements(address, sync);
    await commands.open();
    await peers.subscriber.open();
    if (hidden.length > 0) log.warn({}, `Redis does not show all its settings. Make sure of: ${hidden.join(", ")}`);
  } catch (error) {
    await store.close();
    if (error instanceof StartupError) throw error;
    throw new StartupError(`Cannot use ${address.name} (${messageOf(error)}). ${remedyFor(messageOf(error))}`);
  }
  return store;
}

function remedyFor(cause: string): string {
  if (/WRONGPASS|NOAUTH|AUTH/.test(cause)) return "Check the user and password in the --store URL.";
  if (/CERT|TLS|SSL/i.test(cause)) return "Check its certificate; NODE_EXTRA_CA_CERTS names an authority of your own.";
  return "Check the --store URL, and that Redis is running and takes writes.";
}

function storeOn(name: string, space: Keyspace, peers: RedisPeers): Store {
  const { keys, connection } = space;
  const tables = redisTables(space);
  return {
    name,
    peers,
    ...tables,

    async ping() {
      peers.subscriber.requireUp();
      // This changes nothing, but a Redis that is full or read-only refuses it.
      await space.send("SET", keys.format, FORMAT, "NX");
    },

    lobby: (count, below) =>
      space.rowsIn(tables.rooms, keys.lobbies, async () => {
        const highest = below === undefined ? "+inf" : `(${below}`;
        const range = { BY: "SCORE", REV: true, LIMIT: { offset: 0, count } } as const;
        const top = (lobby: string) => connection.use((redis) => redis.zRangeWithScores(lobby, highest, "-inf", range));
        const places = (await Promise.all(keys.lobbies.map(top))).flat().sort((a, b) => b.score - a.score);
        return places.slice(0, count).map(({ value }) => value);
      }),

    roomsOf: (playerId, limit) => space.page(tables.rooms, keys.roomsOf(playerId), limit),
    lifetimes: async () => parseValue(await space.text(keys.lifetimes), lifetimesSchema),
    saveLifetimes: (lifetimes) => space.transact([], replaceCommands(keys.lifetimes, JSON.stringify(lifetimes))),

    async eraseRecords(playerId) {
      const own = [keys.roomsOf(playerId), keys.gamesOf(playerId), keys.totalsOf(playerId)];
      let count = await space.send<number>("DEL", ...own);
      // Presence and stays go with their room, unless Redis has evicted that.
      for (const start of [keys.damagedPrefix, keys.presence(""), keys.stays("")]) {
        for await (const names of walk({ scan: (text, cursor) => space.scan(start, text, cursor) }, playerId)) {
          count += await space.send<number>("DEL", ...names.map((rest) => start + rest));
        }
      }
      return count;
    },

    clearDeleted: async () => "Redis's own files keep the old values until it next rewrites them. See docs/admin.md.",

    async close() {
      const giveUp = setTimeout(() => connection.close(), CLOSE_WAIT_MS);
      // Replies come in order, so this one follows those of the writes in progress.
      await Promise.allSettled([space.send("PING")]);
      clearTimeout(giveUp);
      connection.close();
      peers.subscriber.close();
    },
  };
}

/** Brings a Redis to our format, or refuses it untouched. */
async function upgradeFormat(client: RedisClient, keys: Keys, name: string): Promise<void> {
  const script = {
    keys: [keys.format, keys.nodes, keys.formatOneOutage],
    arguments: [`${FORMAT}`, keys.nodeChannel, keys.questionChannel],
  };
  const format = readRedisFormat(String(await client.eval(UPGRADE, script)), name, keys);
  if (format === FORMAT) return;
  throw new StartupError(
    `${name} is in use by nodes of an older version (format ${format}). Stop them all, then start this one to upgrade it.`,
  );
}

/** The number in the key of the format. Throws `StartupError` unless this version can read that format. */
export function readRedisFormat(text: string, name: string, { prefix }: Keys): number {
  if (text === COPYING_FORMAT) throw unfinishedCopy(name, prefix);
  const format = Number(text);
  if (format >= 1 && format <= FORMAT) return format;
  throw new StartupError(
    format > FORMAT
      ? `${name} is from a newer version (format ${format}; this one reads up to ${FORMAT}). Upgrade tictactoe-rooms.`
      : `Another program's keys in ${name} have this prefix. Add ?prefix=TEXT to the URL.`,
  );
}
