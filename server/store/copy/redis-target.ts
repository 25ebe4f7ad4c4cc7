import type { Settings } from "../../support/settings.js";
import { StartupError } from "../../support/startup-error.js";
import { FORMAT, type Keys } from "../redis/keys.js";
import { type Command, historiesWith, saveCommands, saveTournamentCommands } from "../redis/writes.js";
import { toStored } from "../stored-room.js";
import { COPYING_FORMAT, unfinishedCopy } from "../unfinished-copy.js";
import { type Entry, requireEmpty, type Target } from "./entries.js";
import { firstTournamentWrite, firstWrite } from "./first-writes.js";
import { connect } from "./redis-source.js";

/** Replaces the format if it is still the one that was read, so that of two copies that race only one goes on. */
const MARK = `return (redis.call('GET', KEYS[1]) or '') == ARGV[1] and redis.call('SET', KEYS[1], ARGV[2])`;

/** Connects to a Redis that has no entries under its prefix, and marks it. One that it refuses is left as it was. */
export function openRedisTarget(url: string, sync: Settings["sync"]): Promise<Target> {
  return connect(url, sync, async (redis, format) => {
    const { keys } = redis;
    const sendAll = async (commands: Command[]): Promise<void> => {
      await Promise.all(commands.map((command) => redis.send(command)));
    };
    await requireEmpty(redis);
    if (!(await redis.send(["EVAL", MARK, 1, keys.format, format ?? "", COPYING_FORMAT]))) {
      throw new StartupError(`${redis.name} is in use by a server or another copy. Stop that first.`);
    }
    return {
      contents: redis,
      unfinished: unfinishedCopy(redis.name, keys.prefix).message,
      write: (entries) => sendAll(entries.flatMap((entry) => commandsFor(keys, entry))),
      async finish({ aliveAt, outages }) {
        await sendAll([
          ["DEL", keys.time, keys.outages, keys.nodes, keys.formatOneOutage],
          ["HSET", keys.time, "aliveAt", aliveAt],
          ...outages.map((outage) => ["ZADD", keys.outages, outage.to, JSON.stringify(outage)]),
        ]);
        await redis.send(["SET", keys.format, FORMAT]);
      },
    };
  });
}

function commandsFor(keys: Keys, entry: Entry): Command[] {
  switch (entry.kind) {
    case "room":
      return saveCommands(keys, firstWrite(entry.room));
    case "tournament":
      return saveTournamentCommands(keys, firstTournamentWrite(entry.tournament));
    case "game": {
      const { name, room } = entry;
      const indexes = [keys.games, ...historiesWith(keys, room)];
      return [["SET", keys.game(name), toStored(room)], ...indexes.map((key) => ["ZADD", key, room.updatedAt, name])];
    }
    case "totals":
      return [["HSET", keys.totalsOf(entry.name), ...Object.entries(entry.totals).flat()]];
  }
}
