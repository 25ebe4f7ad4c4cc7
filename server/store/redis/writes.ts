// The commands that each change of a room comes to. The room itself goes first, because a Redis that is out of
// memory refuses a script only at its first write, and the news goes last.
import { endsGame, humansIn, matchKey, type Room, resultFor } from "../../rooms/room.js";
import { lobbyRank } from "../lobby-rank.js";
import type { Keys } from "./keys.js";

/** A Redis command, with its arguments. */
export type Command = (string | number)[];

/** Stores a room's next version, with its indexes and its archive. */
export function saving(keys: Keys, before: Room | undefined, room: Room, data: string, checkBy?: number): Command[] {
  const { code, version, updatedAt } = room;
  const commands: Command[] = [["HSET", keys.room(code), "version", version, "data", data]];
  const [rank, waitsFor, waitedFor] = [lobbyRank(room), matchKey(room), before && matchKey(before)];
  if (checkBy !== undefined) commands.push(["ZADD", keys.due, "LT", checkBy, code]);
  if (rank !== null) commands.push(["ZADD", keys.lobby, rank, code]);
  if (waitsFor) commands.push(["SET", keys.waiting(waitsFor), code]);
  else if (waitedFor) commands.push(["DEL", keys.waiting(waitedFor)]);
  for (const id of humansIn(room)) {
    commands.push(room.game?.isOver ? ["ZREM", keys.roomsOf(id), code] : ["ZADD", keys.roomsOf(id), updatedAt, code]);
  }
  if (endsGame(before, room)) commands.push(...archiving(keys, room, data));
  return [...commands, ["PUBLISH", keys.roomChannel + code, `room ${version} ${data}`]];
}

/** Deletes a room, and every mention of it but the archive's. */
export function removing(keys: Keys, room: Room, reason: string): Command[] {
  const { code } = room;
  const waitedFor = matchKey(room);
  return [
    ["DEL", keys.room(code), keys.crowds(code), ...(waitedFor ? [keys.waiting(waitedFor)] : [])],
    ...[keys.due, keys.lobby, ...humansIn(room).map(keys.roomsOf)].map((index) => ["ZREM", index, code]),
    ["PUBLISH", keys.roomChannel + code, `closed ${reason}`],
  ];
}

function archiving(keys: Keys, room: Room, data: string): Command[] {
  const commands: Command[] = [
    ["SET", keys.game(room.gameId), data],
    ["ZADD", keys.games, room.updatedAt, room.gameId],
  ];
  for (const id of humansIn(room)) {
    const result = resultFor(room, id);
    commands.push(["ZADD", keys.gamesOf(id), room.updatedAt, room.gameId]);
    if (result) commands.push(["HINCRBY", keys.totalsOf(id), result, 1]);
  }
  return commands;
}
