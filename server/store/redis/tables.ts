import type { Archive, ArchivedGame, Collection, Tables, TotalsTable, ValueKind, Write } from "../store.js";
import type { Keys } from "./keys.js";
import {
  type Command,
  type Condition,
  holds,
  ifWrongType,
  isMissing,
  type Keyspace,
  replaceCommands,
} from "./keyspace.js";
import { DUE, REQUEUE } from "./scripts.js";

/** The tables of a Redis. */
export function redisTables(space: Keyspace): Tables {
  return {
    rooms: redisCollection("room", space),
    tournaments: redisCollection("tournament", space),
    games: redisArchive(space),
    totals: redisTotals(space),
  };
}

function redisCollection(kind: ValueKind, space: Keyspace): Collection {
  const { keys, connection } = space;
  const keyOf = keys[kind];
  const { expiry, clock } = keys.queues[kind];
  const indexes = [expiry, clock, ...(kind === "room" ? keys.lobbies : [])];
  /** Version 0 stands for no value. */
  const isAt = (code: string, version: number): Condition => [["HGET", keyOf(code), "version"], version || ""];
  const dropCommands = (code: string): Command[] => [
    ["DEL", keys.presence(code), keys.stays(code)],
    ...indexes.map((index) => ["ZREM", index, code]),
  ];
  return {
    kind,

    async load(code) {
      const fields = await space.fieldsOf(keyOf(code));
      if (fields && Object.keys(fields).length === 0) return undefined;
      const version = Number(fields?.version);
      // Writes compare the version as text, so none would ever match one such as "01".
      if (!version || fields?.version !== String(version)) return { name: code, data: "" };
      return { name: code, version, data: fields.data ?? "", turnSavedAt: Number(fields.turnSavedAt) || undefined };
    },

    scan: (text, cursor) => space.scan(keyOf(""), text, cursor),

    // A node that had the value in memory may have saved it since, unless its version is damaged too.
    setAside: ({ name, version }) =>
      space.setAside(keyOf(name), kind, name, version ? [isAt(name, version)] : [], dropCommands(name)),

    save(write) {
      const taken = [...write.takes.map(keys.claim), ...(write.rooms ?? []).map(({ code }) => keys.room(code))];
      const conditions = [isAt(write.code, write.replaces), ...taken.map(isMissing)];
      return space.transact(conditions, saveCommands(keys, kind, write));
    },

    remove({ code, version, reason, releases, players }) {
      const commands = [
        ["DEL", keyOf(code), ...releases.map(keys.claim)],
        ...dropCommands(code),
        ...players.map((id) => ["ZREM", keys.roomsOf(id), code]),
        ["PUBLISH", keys.roomChannel + code, `closed ${reason}`],
      ];
      return space.transact([isAt(code, version)], commands);
    },

    due(queue, now, limit) {
      const args = [now, limit, Math.random(), keyOf("")];
      return space.guard({ zset: indexes }, () => connection.run(DUE, [keys.queues[kind][queue], ...indexes], args));
    },

    async reschedule(queue, { code, version }, time) {
      const key = keys.queues[kind][queue];
      // Deleting first lets this work on a full Redis.
      const commands = [["ZREM", key, code], ...(time === undefined ? [] : [["ZADD", key, time, code]])];
      await space.transact([isAt(code, version)], commands);
    },

    async requeue(lifeMs) {
      const zset = [expiry, clock];
      let cursor = "0";
      do {
        cursor = await space.guard({ zset }, () => connection.run<string>(REQUEUE, zset, [cursor, lifeMs, keyOf("")]));
      } while (cursor !== "0");
    },

    async findClaim(name) {
      const claim = keys.claim(name);
      const code = await space.text(claim);
      if (code === undefined) return undefined;
      // If Redis has evicted the value, its claim is freed.
      const isFreed = await space.transact([holds(claim, code), isMissing(keyOf(code))], [["DEL", claim]]);
      return isFreed ? undefined : code;
    },

    count: () => space.guard({ zset: [expiry] }, () => space.send("ZCARD", expiry)),
  };
}

/**
 * The commands that carry out a write. The value itself goes first, because a Redis that is out of memory refuses a
 * script only at its first write. The message to the other nodes goes last.
 */
function saveCommands(keys: Keys, kind: ValueKind, write: Write): Command[] {
  const { code, version, updatedAt, data, expiryCheckAt, clockCheckBy, listing } = write;
  const { expiry, clock } = keys.queues[kind];
  const commands: Command[] = [["HSET", keys[kind](code), "version", version, "data", data]];
  if (write.startsTurn) commands.push(["HCOPY", keys[kind](code), "turnSavedAt", keys.time, "last"]);
  if (expiryCheckAt !== undefined) commands.push(["ZADD", expiry, expiryCheckAt, code]);
  if (clockCheckBy !== undefined) commands.push(["ZADD", clock, "LT", clockCheckBy, code]);
  for (const claim of write.takes) commands.push(["SET", keys.claim(claim), code]);
  for (const claim of write.releases) commands.push(["DEL", keys.claim(claim)]);
  if (listing?.rank) commands.push(["ZADD", keys.lobby(listing.variant), listing.rank, code]);
  for (const own of listing?.players.map(keys.roomsOf) ?? []) {
    commands.push(listing?.isUnfinished ? ["ZADD", own, updatedAt, code] : ["ZREM", own, code]);
  }
  if (write.game) commands.push(...archiveCommands(keys, write.game, data));
  for (const room of write.rooms ?? []) commands.push(...saveCommands(keys, "room", room));
  return [...commands, ["PUBLISH", keys.roomChannel + code, `${kind} ${version} ${data}`]];
}

function archiveCommands(keys: Keys, game: ArchivedGame, data: string): Command[] {
  return [
    ["SET", keys.game(game.id), data],
    ...[keys.games, ...historiesWith(keys, game)].map((index) => ["ZADD", index, game.endedAt, game.id]),
    ...game.players.flatMap(({ id, total }) => (total ? [["HINCRBY", keys.totalsOf(id), total, 1]] : [])),
  ];
}

/** The indexes that list a finished game, besides that of all games: its players', and its tournament's. */
function historiesWith({ gamesOf, gamesIn }: Keys, { players, tournament }: ArchivedGame): string[] {
  return [...players.map(({ id }) => gamesOf(id)), ...(tournament ? [gamesIn(tournament)] : [])];
}

function redisArchive(space: Keyspace): Archive {
  const { keys, connection } = space;
  const deleteCommands = (id: string, histories: string[] = []): Command[] => [
    ["DEL", keys.game(id)],
    ...[keys.games, ...histories].map((index) => ["ZREM", index, id]),
  ];
  const archive: Archive = {
    kind: "game",

    async load(id) {
      const data = await connection.use((redis) => redis.get(keys.game(id)).catch((error) => ifWrongType(error, "")));
      return data === null ? undefined : { name: id, data };
    },

    scan: (text, cursor) => space.scan(keys.game(""), text, cursor),
    setAside: ({ name }) => space.setAside(keys.game(name), "game", name),
    add: (game, data) => space.transact([], archiveCommands(keys, game, data)),
    ofPlayer: (playerId, limit, after) => space.page(archive, keys.gamesOf(playerId), limit, after),
    inTournament: (code, limit, after) => space.page(archive, keys.gamesIn(code), limit, after),

    oldest: (endedBefore, _now, limit) =>
      space.guard({ zset: [keys.games] }, () =>
        space.send("ZRANGE", keys.games, "-inf", `(${endedBefore}`, "BYSCORE", "LIMIT", 0, limit),
      ),

    remove: (games) =>
      space.transact(
        [],
        games.flatMap((game) => deleteCommands(game.id, historiesWith(keys, game))),
      ),

    async erase(gameId, _playerId, edit) {
      for (let row = await archive.load(gameId); row; row = await archive.load(gameId)) {
        const edited = edit(row);
        if (edited === "keep") return false;
        if (edited === "damaged") return (await space.send<number>("DEL", keys.game(gameId))) > 0;
        const commands = edited === "delete" ? deleteCommands(gameId) : replaceCommands(keys.game(gameId), edited.data);
        if (await space.transact([holds(keys.game(gameId), row.data)], commands)) return true;
      }
      return false;
    },
  };
  return archive;
}

function redisTotals(space: Keyspace): TotalsTable {
  const keyOf = space.keys.totalsOf;
  return {
    kind: "totals",

    async load(playerId) {
      const fields = await space.fieldsOf(keyOf(playerId));
      const { wins = 0, losses = 0, draws = 0 } = fields ?? {};
      return { name: playerId, data: fields ? `${wins} ${losses} ${draws}` : "" };
    },

    scan: (text, cursor) => space.scan(keyOf(""), text, cursor),
    setAside: ({ name }) => space.setAside(keyOf(name), "key", keyOf(name)),
    set: (playerId, totals) => space.send("HSET", keyOf(playerId), ...Object.entries(totals).flat()),
  };
}
