import { hash } from "node:crypto";

/** A Lua script, with the digest that Redis knows it by. */
export interface Script {
  readonly source: string;
  readonly sha: string;
}

const script = (source: string): Script => ({ source, sha: hash("sha1", source) });

/**
 * Runs commands if a room is at a version, and returns whether it did. Redis does not undo a script that
 * fails, so every check comes before the first write.
 *
 * Keys: the room, then any that must not exist. Arguments: the version (0 for no room), then each command
 * after its length.
 */
export const IF_VERSION = script(`
  if (redis.call('HGET', KEYS[1], 'version') or '0') ~= ARGV[1] then return 0 end
  for at = 2, #KEYS do
    if redis.call('EXISTS', KEYS[at]) == 1 then return 0 end
  end
  local at = 2
  while at <= #ARGV do
    local last = at + ARGV[at]
    redis.call(unpack(ARGV, at + 1, last))
    at = last + 1
  end
  return 1`);

/**
 * Returns the code of the room that holds a claim. If Redis has evicted that room, it frees the claim.
 *
 * Keys: the claim. Arguments: what a room's key starts with.
 */
export const FIND_CLAIM = script(`
  local code = redis.call('GET', KEYS[1])
  if not code or redis.call('EXISTS', ARGV[1] .. code) == 1 then return code end
  redis.call('DEL', KEYS[1])`);

/**
 * Records who follows a room on one node, and returns the same for the other running nodes. A record that is written
 * before its room expires, in case the room is never saved.
 *
 * Keys: presence, nodes, room. Arguments: node, its followers (empty for none), the room's channel, the nodes' channel.
 */
export const SHARE_PRESENCE = script(`
  local node, presence = ARGV[1], ARGV[2]
  if (redis.call('HGET', KEYS[1], node) or '') ~= presence then
    if presence == '' then redis.call('HDEL', KEYS[1], node) else redis.call('HSET', KEYS[1], node, presence) end
    redis.call('PUBLISH', ARGV[3], 'crowd')
  end
  if redis.call('EXISTS', KEYS[3]) == 1 then redis.call('PERSIST', KEYS[1]) else redis.call('EXPIRE', KEYS[1], 60) end
  local others, all = {}, redis.call('HGETALL', KEYS[1])
  for at = 1, #all, 2 do
    if all[at] ~= node then
      if redis.call('HEXISTS', KEYS[2], all[at]) == 0 then redis.call('HDEL', KEYS[1], all[at])
      elseif redis.call('PUBSUB', 'NUMSUB', ARGV[4] .. all[at])[2] > 0 then table.insert(others, all[at + 1]) end
    end
  end
  return others`);

/**
 * Renews a node's lease, and drops the nodes that have lost their subscription or been silent for twenty seconds,
 * which is longer than a client waits for one.
 * The players of such a node are cut off, so that is an outage, as is every second of its silence after two.
 * Returns when the latest outage ended, whether the caller had been dropped, and the living nodes.
 *
 * Keys: nodes, outage. Arguments: node, its last outage, its time, the nodes' channel.
 */
export const CHECK_IN = script(`
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  local wasDropped = redis.call('HSET', KEYS[1], ARGV[1], now)
  local known = tonumber(redis.call('GET', KEYS[2]) or 0)
  local outage, living, all = math.max(known, ARGV[2]), {}, redis.call('HGETALL', KEYS[1])
  for at = 1, #all, 2 do
    local silence = now - all[at + 1]
    if silence > 20000 or redis.call('PUBSUB', 'NUMSUB', ARGV[4] .. all[at])[2] == 0 then
      redis.call('HDEL', KEYS[1], all[at])
      outage = math.max(outage, ARGV[3])
    else
      table.insert(living, all[at])
      if silence > 2000 then outage = math.max(outage, ARGV[3] - ARGV[3] % 1000) end
    end
  end
  if outage > known then redis.call('SET', KEYS[2], outage) end
  return { outage, wasDropped, living }`);
