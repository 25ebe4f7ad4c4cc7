import { messageOf } from "@tictactoe/shared/text";
import { StartupError } from "../../startup-error.js";
import type { Log } from "../../telemetry/log.js";
import { parseAddress } from "./address.js";
import { RedisConnection } from "./connection.js";
import { requireFormat } from "./format.js";
import { keysFor } from "./keys.js";
import { RedisPeers } from "./redis-peers.js";
import { RedisStore } from "./redis-store.js";
import { checkRequirements } from "./requirements.js";

/** What Redis needs so that a crash or a lack of memory loses no acknowledged move. */
const DURABLE = { appendonly: "yes", appendfsync: "always", "maxmemory-policy": "noeviction" };

/** Connects to the Redis at a URL. Rejects with `StartupError` if it cannot be used. */
export async function openRedis(url: string, log: Log): Promise<RedisStore> {
  const address = parseAddress(url);
  const keys = keysFor(address);
  const commands = new RedisConnection(address.url, {
    prepare: (client) => requireFormat(client, keys, address.name),
    restored() {
      log.info({ store: address.name }, "the store is back");
      peers.noteReconnection();
    },
  });
  const peers = new RedisPeers(address.url, commands, keys, log);
  const store = new RedisStore(address.name, peers, commands, keys, log);
  try {
    await checkRequirements(address);
    await commands.open();
    await peers.subscriber.open();
  } catch (error) {
    await store.close();
    if (error instanceof StartupError) throw error;
    throw new StartupError(`Cannot use ${address.name} (${messageOf(error)}). ${remedyFor(messageOf(error))}`);
  }
  await warnUnlessDurable(commands, log);
  return store;
}

function remedyFor(cause: string): string {
  if (/WRONGPASS|NOAUTH|AUTH/.test(cause)) return "Check the user and password in the --store URL.";
  if (/CERT|TLS|SSL/i.test(cause)) return "Check its certificate; NODE_EXTRA_CA_CERTS names an authority of your own.";
  return "Check the --store URL, and that Redis is running and takes writes.";
}

async function warnUnlessDurable(connection: RedisConnection, log: Log): Promise<void> {
  const wanted = Object.entries(DURABLE);
  try {
    const found = Object.assign(
      {},
      ...(await Promise.all(wanted.map(([name]) => connection.use((redis) => redis.configGet(name))))),
    );
    const missing = wanted.filter(([name, value]) => found[name] !== value).map((pair) => pair.join(" "));
    if (missing.length > 0) log.warn({}, `Redis can lose acknowledged moves. Set: ${missing.join(", ")}`);
  } catch {
    log.warn({}, `Redis does not show its settings. Make sure of: ${wanted.map((pair) => pair.join(" ")).join(", ")}`);
  }
}
