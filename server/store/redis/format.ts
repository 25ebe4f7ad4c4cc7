import { StartupError } from "../../support/startup-error.js";
import { COPYING_FORMAT, unfinishedCopy } from "../unfinished-copy.js";
import type { RedisClient } from "./connection.js";
import { FORMAT, type Keys } from "./keys.js";

/**
 * Sets the format if there is none, or if it is 1 and no node of that format is running. Returns the format, as it then
 * is. Old nodes refuse the new one, so from here on none can start. `REQUEUE` does the rest of the migration: format 1
 * has no record of lifetimes, so each start runs it until one has finished.
 *
 * A node of format 1 subscribes to its channel before it first checks in, and is dropped from the nodes while it hangs.
 * Listing the channels finds those too, if the user may.
 *
 * Keys: format, nodes, and format 1's outage. Arguments: the new format, the nodes' channel.
 */
const UPGRADE = `
  local format = redis.call('GET', KEYS[1])
  if format and format ~= '1' then return format end
  if format and #redis.pcall('PUBSUB', 'CHANNELS', ARGV[2]:gsub('%p', '\\\\%0') .. '*') > 0 then return format end
  local nodes = redis.pcall('HGETALL', KEYS[2])
  for at = 1, #nodes, 2 do
    if format and redis.call('PUBSUB', 'NUMSUB', ARGV[2] .. nodes[at])[2] > 0 then return format end
  end
  redis.call('DEL', KEYS[2], KEYS[3])
  redis.call('SET', KEYS[1], ARGV[1])
  return ARGV[1]`;

/** Brings a Redis to our format, or refuses it untouched. */
export async function requireFormat(client: RedisClient, keys: Keys, name: string): Promise<void> {
  const script = { keys: [keys.format, keys.nodes, keys.formatOneOutage], arguments: [`${FORMAT}`, keys.nodeChannel] };
  const found = await client.eval(UPGRADE, script);
  if (found === COPYING_FORMAT) throw unfinishedCopy(name, keys.prefix);
  const format = Number(found);
  if (format === FORMAT) return;
  if (format === 1) {
    throw new StartupError(
      `${name} is in use by nodes of an older version (format 1). Stop them all, then start this one to upgrade it.`,
    );
  }
  throw new StartupError(
    format > FORMAT
      ? `${name} is from a newer version (format ${format}; this one reads up to ${FORMAT}). Upgrade tictactoe-rooms.`
      : `Another program's keys in ${name} have this prefix. Add ?prefix=TEXT to the --store URL.`,
  );
}
