import { messageOf } from "@tictactoe/shared/text";
import type { Log } from "../../support/log.js";
import type { Settings } from "../../support/settings.js";
import { StartupError } from "../../support/startup-error.js";
import { parseAddress } from "./address.js";
import { RedisConnection } from "./connection.js";
import { requireFormat } from "./format.js";
import { keysFor } from "./keys.js";
import { RedisPeers } from "./redis-peers.js";
import { RedisStore } from "./redis-store.js";
import { checkRequirements } from "./requirements.js";

/** Connects to the Redis at a URL. Rejects with `StartupError` if it cannot be used. */
export async function openRedis(url: string, sync: Settings["sync"], log: Log): Promise<RedisStore> {
  const address = parseAddress(url);
  const keys = keysFor(address);
  const commands = new RedisConnection(address.url, {
    async prepare(client) {
      await requireFormat(client, keys, address.name);
      await peers.moveSubscriberTo(client);
    },
    restored() {
      log.info({ store: address.name }, "the store is back");
      peers.noteReconnection();
    },
  });
  const peers = new RedisPeers(address.url, commands, keys, log);
  const store = new RedisStore(address.name, peers, commands, keys, log);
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
