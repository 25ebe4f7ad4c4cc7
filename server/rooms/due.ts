// What happens to rooms and games though nobody asks.

import { isCutOff, type Judgement, judgeTurn } from "../clocks/deadlines.js";
import type { Locked } from "../core/hub.js";
import type { ChangeContext } from "../core/services.js";
import type { Archive, ArchivedGame } from "../store/store.js";
import { StoreFailure, unlessNewer } from "../support/errors.js";
import { BATCH } from "../support/tasks.js";
import { finish, gameIn } from "./changes.js";
import { humansIn, isFinished, isStarted, mayBeAbandoned, type Room, symbolToMove, turnOf } from "./room.js";
import type { RoomServices } from "./rooms.js";
import { archivedGame, decodeGame, expiresAt, nextClockCheck, nextExpiryCheck } from "./stored.js";

/** How long a room is put off if looking at it met a bug, so that it does not hold up the rest. */
const BUG_PAUSE_MS = 60_000;

/** The least time for which a tournament's room shows its game's end. It is shorter than its wait in the clock queue. */
const END_SHOWN_MS = 8000;

/**
 * Takes a room from the clock queue. It judges a turn that is due, restarts a lost search, closes a deserted or
 * abandoned quick match, or a tournament's finished game. Nothing else calls a timeout, so a move that arrives first counts.
 */
export async function checkClock(locked: Locked<Room>, services: RoomServices): Promise<void> {
  const { store, time, clocks, rooms } = services;
  const loaded = await locked.closeIf((room) => reasonToClose(room, services));
  if (!loaded) return;
  try {
    const turn = turnOf(loaded);
    const judgement = turn && judgeTurn(turn, await clocks.evidenceIn(loaded.code), time.gameTime());
    if (judgement?.isLost && mayBeAbandoned(loaded)) {
      await locked.closeIf(async ({ version }) => (version === loaded.version ? "abandoned" : undefined));
      return;
    }
    const room = await locked.changeIfCurrent(loaded, (_, context) => judged(loaded, judgement, context));
    if (!room) return;
    rooms.computer.playIfDue(room);
    await store.rooms.reschedule("clock", room, judgement?.checkAt ?? nextClockCheck(room, time.gameTime()));
  } catch (error) {
    if (!(error instanceof StoreFailure)) await store.rooms.reschedule("clock", loaded, time.gameTime() + BUG_PAUSE_MS);
    throw error;
  }
}

function judged(room: Room, judgement: Judgement | undefined, context: ChangeContext): Room {
  const symbol = symbolToMove(room);
  if (!judgement || !symbol || !isStarted(room)) return room;
  if (judgement.isLost) return finish(room, gameIn(room).forfeit(symbol), { reason: "timeout" }, context);
  return judgement.deadline ? { ...room, ...judgement.deadline } : room;
}

async function reasonToClose(room: Room, services: RoomServices): Promise<string | undefined> {
  const { time, settings, clocks, rooms, tournaments } = services;
  // A result that is recorded only now was delayed by a crash, and its players may still be on their way back.
  if (await tournaments.record(room)) return undefined;
  if (room.tournament && isFinished(room) && time.wallTime() >= room.updatedAt + END_SHOWN_MS) return "finished";
  if (expiresAt(room, settings) <= time.wallTime()) return "expired";
  if (!(await rooms.presence.isDeserted(room))) return undefined;
  const evidence = await clocks.evidenceIn(room.code);
  return humansIn(room).some((player) => isCutOff(player, evidence)) ? undefined : "cancelled";
}

/** Takes a room from the expiry queue. It adds nothing to the store, so it works on a full one. */
export async function checkExpiry(locked: Locked<Room>, services: RoomServices): Promise<void> {
  const { store, time, settings, rooms, tournaments, onFault } = services;
  const room = await locked.closeIf(async (room) => {
    if (expiresAt(room, settings) > time.wallTime()) return undefined;
    // A full store cannot record a result, but must lose the room. The tournament's sweep then uses the archive.
    await tournaments.record(room).catch(onFault);
    return "expired";
  });
  if (!room) return;
  // A store of format 1 kept its computer turns in this queue.
  rooms.computer.playIfDue(room);
  await store.rooms.reschedule("expiry", room, nextExpiryCheck(room, settings, time.wallTime()));
}

/** Deletes a batch of the oldest games that ended before a time, and returns how many. */
export async function pruneGames(archive: Archive, endedBefore: number, now: number, limit = BATCH): Promise<number> {
  const ids = await archive.oldest(endedBefore, now, limit);
  const listed = async (id: string): Promise<ArchivedGame> => {
    const room = await archive
      .load(id)
      .then((row) => row && decodeGame(row))
      .catch(unlessNewer);
    return room ? archivedGame(room) : { id, endedAt: 0, tournament: undefined, players: [] };
  };
  if (ids.length > 0) await archive.remove(await Promise.all(ids.map(listed)));
  return ids.length;
}
