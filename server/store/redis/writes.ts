// The Redis commands that carry out a write. The value itself goes first, because a Redis that is out of memory refuses
// a script only at its first write. The message to the other nodes goes last.
import { humansIn, type Room } from "../../rooms/room.js";
import type { Removal, Write } from "../../rooms/write.js";
import type { TournamentRemoval, TournamentWrite } from "../../tournaments/write.js";
import { toStored } from "../stored-room.js";
import { toStoredTournament } from "../stored-tournament.js";
import type { Keys } from "./keys.js";

/** A Redis command, with its arguments. */
export type Command = (string | number)[];

/** Stores a room's next version, with its indexes and its archive. */
export function saveCommands(keys: Keys, write: Write): Command[] {
  const { room, players, isUnfinished, lobbyRank, claims, expiryCheckAt, clockCheckBy, startsTurn, archive } = write;
  const { code, version, updatedAt, gameId } = room;
  const data = toStored(room);
  const commands: Command[] = [["HSET", keys.room(code), "version", version, "data", data]];
  if (startsTurn) commands.push(["HCOPY", keys.room(code), "turnSavedAt", keys.time, "last"]);
  if (expiryCheckAt !== undefined) commands.push(["ZADD", keys.expiry, expiryCheckAt, code]);
  if (clockCheckBy !== undefined) commands.push(["ZADD", keys.clocks, "LT", clockCheckBy, code]);
  if (lobbyRank !== null) commands.push(["ZADD", keys.lobby(room.engine.rules.variant), lobbyRank, code]);
  for (const claim of claims?.takes ?? []) commands.push(["SET", keys.claim(claim), code]);
  for (const claim of claims?.releases ?? []) commands.push(["DEL", keys.claim(claim)]);
  for (const id of players) {
    commands.push(isUnfinished ? ["ZADD", keys.roomsOf(id), updatedAt, code] : ["ZREM", keys.roomsOf(id), code]);
  }
  if (archive) commands.push(["SET", keys.game(gameId), data], ["ZADD", keys.games, updatedAt, gameId]);
  if (archive && room.tournament) commands.push(["ZADD", keys.gamesIn(room.tournament), updatedAt, gameId]);
  for (const { playerId, total } of archive ?? []) {
    commands.push(["ZADD", keys.gamesOf(playerId), updatedAt, gameId]);
    if (total) commands.push(["HINCRBY", keys.totalsOf(playerId), total, 1]);
  }
  return [...commands, ["PUBLISH", keys.roomChannel + code, `room ${version} ${data}`]];
}

/** The indexes that list a finished game, besides that of all games: its players', and its tournament's. */
export function historiesWith({ gamesOf, gamesIn }: Keys, game: Room): string[] {
  return [...humansIn(game).map(gamesOf), ...(game.tournament ? [gamesIn(game.tournament)] : [])];
}

/** Deletes a room, and every mention of it but the archive's. */
export function removeCommands(keys: Keys, { code, reason, players, releases }: Removal): Command[] {
  return [
    ["DEL", keys.room(code), keys.presence(code), keys.stays(code), ...releases.map(keys.claim)],
    ...[keys.expiry, keys.clocks, ...keys.lobbies, ...players.map(keys.roomsOf)].map((index) => ["ZREM", index, code]),
    ["PUBLISH", keys.roomChannel + code, `closed ${reason}`],
  ];
}

/** Stores a tournament's next version, with its new rooms. */
export function saveTournamentCommands(keys: Keys, write: TournamentWrite): Command[] {
  const { tournament, rooms, takes, releases, expiryCheckAt, clockCheckBy } = write;
  const { code, version } = tournament;
  const data = toStoredTournament(tournament);
  const commands: Command[] = [["HSET", keys.tournament(code), "version", version, "data", data]];
  if (expiryCheckAt !== undefined) commands.push(["ZADD", keys.tournamentQueues.expiry, expiryCheckAt, code]);
  if (clockCheckBy !== undefined) commands.push(["ZADD", keys.tournamentQueues.clock, "LT", clockCheckBy, code]);
  for (const claim of takes) commands.push(["SET", keys.claim(claim), code]);
  for (const claim of releases) commands.push(["DEL", keys.claim(claim)]);
  for (const room of rooms) commands.push(...saveCommands(keys, room));
  return [...commands, ["PUBLISH", keys.roomChannel + code, `tournament ${version} ${data}`]];
}

/** Deletes a tournament. The index of its games goes as they are pruned. */
export function removeTournamentCommands(keys: Keys, { code, reason, releases }: TournamentRemoval): Command[] {
  return [
    ["DEL", keys.tournament(code), ...releases.map(keys.claim)],
    ...Object.values(keys.tournamentQueues).map((queue) => ["ZREM", queue, code]),
    ["PUBLISH", keys.roomChannel + code, `closed ${reason}`],
  ];
}

/** Sets a code's time in a queue, or with no time takes it out. Deleting first lets this work on a full Redis. */
export function rescheduleCommands(queue: string, code: string, time: number | undefined): Command[] {
  return [["ZREM", queue, code], ...(time === undefined ? [] : [["ZADD", queue, time, code]])];
}
