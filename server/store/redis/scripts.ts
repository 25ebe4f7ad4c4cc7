// A Redis that is out of memory refuses a script only at its first write, and only if that could add data. The scripts
// that must work on a full Redis therefore begin by deleting. `DUE` and `REQUEUE` speak of rooms, and serve tournaments too.
import { hash } from "node:crypto";

const script = (source: string) => ({ source, sha: hash("sha1", source) });

/** A Lua script, with the digest that Redis knows it by. */
export type Script = ReturnType<typeof script>;

/** Lua: whether a reply from `pcall` is an error. */
const IS_ERROR = "local function isError(reply) return type(reply) == 'table' and reply.err end";

/**
 * Runs commands if some reads give what is expected. Redis does not undo a script that fails, so every check comes before
 * the first write, and a damaged key that would stop it half-way is set aside. Returns those keys, or nil if it did not run.
 *
 * Arguments: what the new name of a damaged key starts with, then each command after its length. Two are our own:
 * `EXPECT reply command…`, which must come before all others, and `HCOPY key field fromKey fromField`.
 */
export const TRANSACT = script(`${IS_ERROR}
  local function isDamage(reply)
    return isError(reply) and (reply.err:find('WRONGTYPE') or reply.err:find('hash value') or reply.err:find('overflow'))
  end
  local at, damaged = 2, {}
  while ARGV[at + 1] == 'EXPECT' do
    if tostring(redis.pcall(unpack(ARGV, at + 3, at + ARGV[at])) or '') ~= ARGV[at + 2] then return false end
    at = at + ARGV[at] + 1
  end
  while at <= #ARGV do
    local last = at + ARGV[at]
    if ARGV[at + 1] == 'HCOPY' then
      last = last - 1
      ARGV[at + 1], ARGV[last] = 'HSET', tonumber(redis.pcall('HGET', ARGV[last], ARGV[last + 1])) or 0
    end
    local reply = redis.pcall(unpack(ARGV, at + 1, last))
    if isDamage(reply) then
      local key = ARGV[at + 2]
      redis.call('RENAME', key, ARGV[1] .. key)
      table.insert(damaged, key)
      redis.call(unpack(ARGV, at + 1, last))
    elseif isError(reply) then return reply end
    at = at + ARGV[at] + 1
  end
  return damaged`);

/**
 * Records who follows a room on one node, and returns the same for each other connected node, after its id. A record
 * that is written before its room expires, in case the room is never saved.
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
      elseif redis.call('PUBSUB', 'NUMSUB', ARGV[4] .. all[at])[2] > 0 then table.insert(others, { all[at], all[at + 1] }) end
    end
  end
  return others`);

/**
 * Stores a node's report. Returns the wall time, the game time, the store's `aliveAt`, whether the node was unknown, each
 * other node with its `aliveAt` and subscriptions, the outages reported since a time, and the head of the clock queue.
 *
 * Keys: time, nodes, outages, clocks. Arguments: node, the nodes' channel, its report as JSON with each outage as text,
 * the time that it last heard, and how many outages to keep.
 */
export const CHECK_IN = script(`
  local node, report = ARGV[1], cjson.decode(ARGV[3])
  redis.call('ZREMRANGEBYRANK', KEYS[3], 0, -1 - ARGV[5])

  local time = redis.call('TIME')
  local wall = time[1] * 1000 + math.floor(time[2] / 1000)
  local kept = redis.call('HMGET', KEYS[1], 'last', 'skew', 'aliveAt')
  local aliveAt = math.max(tonumber(kept[3]) or 0, report.aliveAt or 0)
  local now = math.max(wall + (tonumber(kept[2]) or 0), tonumber(kept[1]) or 0, aliveAt)
  redis.call('HSET', KEYS[1], 'last', now, 'skew', now - wall, 'aliveAt', aliveAt)

  local outages = redis.call('ZRANGE', KEYS[3], ARGV[4], '+inf', 'BYSCORE')
  for _, outage in ipairs(report.outages) do redis.call('ZADD', KEYS[3], 'NX', now, outage) end
  for _, dead in ipairs(report.deadNodes) do redis.call('HDEL', KEYS[2], dead) end
  local wasUnknown = redis.call('HSET', KEYS[2], node, report.aliveAt or now)

  local others, all = {}, redis.call('HGETALL', KEYS[2])
  for at = 1, #all, 2 do
    if all[at] ~= node then
      table.insert(others, { all[at], all[at + 1], redis.call('PUBSUB', 'NUMSUB', ARGV[2] .. all[at])[2] })
    end
  end
  return { wall, now, aliveAt, wasUnknown, others, outages, redis.call('ZRANGE', KEYS[4], 0, 0, 'WITHSCORES') }`);

/**
 * Returns codes that are due in a queue. Of a backlog it takes the latest, and some from a random place, so that nodes
 * do not all work on the same rooms. A room that Redis has evicted is dropped, or it would be due for ever.
 *
 * Keys: the queue, then the indexes to drop from. Arguments: the time, the most codes, a random fraction, what a room's key starts with.
 */
export const DUE = script(`
  local count, limit = redis.call('ZCOUNT', KEYS[1], '-inf', ARGV[1]), tonumber(ARGV[2])
  local latest = math.min(count, math.floor(limit / 2))
  local others = math.min(count, limit) - latest
  local codes = {}
  local function take(first, length)
    for _, code in ipairs(length > 0 and redis.call('ZRANGE', KEYS[1], first, first + length - 1) or {}) do
      table.insert(codes, code)
    end
  end
  take(count - latest, latest)
  take(math.floor(ARGV[3] * (count - latest - others + 1)), others)
  local found = {}
  for _, code in ipairs(codes) do
    if redis.call('EXISTS', ARGV[4] .. code) == 1 then table.insert(found, code)
    else for at = 2, #KEYS do redis.call('ZREM', KEYS[at], code) end end
  end
  return found`);

/**
 * Takes one step through all the rooms, and returns the cursor for the next. It brings each room's place in the expiry
 * queue forward, and puts a timed turn or a waiting quick match in the clock queue if it is not there, as in format 1.
 *
 * Keys: expiry, clocks. Arguments: the cursor, the shortest life of a room, what a room's key starts with.
 */
export const REQUEUE = script(`
  redis.call('ZREM', KEYS[1], '')
  local cursor, found = unpack(redis.call('ZSCAN', KEYS[1], ARGV[1], 'COUNT', 1000))
  for at = 1, #found, 2 do
    local data = redis.pcall('HGET', ARGV[3] .. found[at], 'data')
    if type(data) ~= 'string' then data = '' end
    local function has(text) return string.find(data, text, 1, true) end
    local updatedAt = tonumber(string.match(data, '"updatedAt":(%d+)')) or 0
    redis.call('ZADD', KEYS[1], 'LT', updatedAt + ARGV[2], found[at])
    if has('"turnEndsAt"') or (has('"opponent":"anyone"') and has('"game":null')) then
      redis.call('ZADD', KEYS[2], 'NX', 0, found[at])
    end
  end
  return cursor`);

/**
 * Returns a page of an index, from its highest score, starting below a member if one is given. It goes by rank, since
 * two games may end at the same instant.
 *
 * Keys: the index. Arguments: the most members, the member (empty for none).
 */
export const PAGE = script(`
  local rank = ARGV[2] == '' and -1 or redis.call('ZREVRANK', KEYS[1], ARGV[2])
  return rank and redis.call('ZRANGE', KEYS[1], rank + 1, rank + ARGV[1], 'REV') or {}`);

/**
 * Returns the keys that hold some text: in their name, or in a string, a hash or a sorted set.
 *
 * Keys: those to look in. Arguments: the text.
 */
export const HOLDING = script(`${IS_ERROR}
  local found = {}
  for _, key in ipairs(KEYS) do
    local value = redis.pcall('GET', key)
    if isError(value) then value = redis.pcall('HGETALL', key) end
    if isError(value) then value = redis.pcall('ZRANGE', key, 0, -1) end
    if type(value) == 'table' then value = table.concat(value, ' ') end
    if key:find(ARGV[1], 1, true) or (value and value:find(ARGV[1], 1, true)) then table.insert(found, key) end
  end
  return found`);

/**
 * Sets the format if there is none, or if it is an older one and no node is running. Returns the format, as it then is.
 * Old nodes refuse the new one, so from here on none can start. Format 3 only adds fields to the values of format 2.
 * `REQUEUE` does the rest of the migration from format 1, which has no record of lifetimes, so each start runs it until
 * one has finished.
 *
 * A node of format 2 subscribes to the channel of questions. One of format 1 subscribes to its own channel before it
 * first checks in, and is dropped from the nodes while it hangs. Listing the channels finds those too, if the user may.
 *
 * Keys: format, nodes, and format 1's outage. Arguments: the new format, the nodes' channel, the channel of questions.
 */
export const UPGRADE = `
  local format = redis.call('GET', KEYS[1])
  if format and format ~= '1' and format ~= '2' then return format end
  local function isHeard(channel) return redis.call('PUBSUB', 'NUMSUB', channel)[2] > 0 end
  if format then
    if isHeard(ARGV[3]) or #redis.pcall('PUBSUB', 'CHANNELS', ARGV[2]:gsub('%p', '\\\\%0') .. '*') > 0 then return format end
    local nodes = redis.pcall('HGETALL', KEYS[2])
    for at = 1, #nodes, 2 do
      if isHeard(ARGV[2] .. nodes[at]) then return format end
    end
  end
  redis.call('DEL', KEYS[3])
  if format ~= '2' then redis.call('DEL', KEYS[2]) end
  redis.call('SET', KEYS[1], ARGV[1])
  return ARGV[1]`;
