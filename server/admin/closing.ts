// Closes rooms and tournaments for the host. A game in progress is not archived, and counts for nobody.

import { isTournamentCode } from "@tictactoe/shared/protocol";
import type { AdminResult } from "@tictactoe/shared/protocol/admin";
import type { Change, Hub } from "../core/hub.js";
import { isRunning, isSeated, type Room } from "../rooms/room.js";
import { walk } from "../store/reader.js";
import type { Versioned } from "../store/store.js";
import { allowing } from "../support/errors.js";
import { forAll, inBatches } from "../support/tasks.js";
import { dropPairing } from "../tournaments/changes.js";
import type { Tournament } from "../tournaments/tournament.js";
import type { TournamentServices } from "../tournaments/tournaments.js";

/** Closes the rooms and tournaments that have these codes. */
export async function closeByCodes(
  given: readonly string[],
  services: TournamentServices,
): Promise<AdminResult<"admin.close">> {
  const codes = [...new Set(given)];
  const ofRooms = codes.filter((code) => !isTournamentCode(code));
  // Rooms go first, because a tournament takes its own with it.
  const closed = new Set([
    ...(await closeRooms(ofRooms, () => true, services)),
    ...(await closeTournaments(codes.filter(isTournamentCode), () => true, services)),
  ]);
  return { closed: codes.filter((code) => closed.has(code)), unknown: codes.filter((code) => !closed.has(code)) };
}

/** Closes every room in which a player has a seat, and returns how many. */
export async function closeRoomsOf(playerId: string, services: TournamentServices): Promise<number> {
  let count = 0;
  for await (const codes of walk(services.store.rooms, playerId)) {
    count += (await closeRooms(codes, (room) => isSeated(room, playerId), services)).length;
  }
  return count;
}

/** Closes the chosen ones among the tournaments that a player organises, and returns how many. */
export async function closeTournamentsOf(
  playerId: string,
  isChosen: (tournament: Tournament) => boolean,
  services: TournamentServices,
): Promise<number> {
  let count = 0;
  const isTheirs = (each: Tournament): boolean => each.settings.organiser === playerId && isChosen(each);
  for await (const codes of walk(services.store.tournaments, playerId)) {
    count += (await closeTournaments(codes, isTheirs, services)).length;
  }
  return count;
}

/** Returns the codes of those that it closed. */
async function closeRooms(
  codes: readonly string[],
  isChosen: (room: Room) => boolean,
  { rooms, tournaments }: TournamentServices,
): Promise<string[]> {
  const closed = await close(rooms.hub, codes, (room) => tournaments.record(room).then(() => isChosen(room)));
  await forAll(closed.filter(isRunning), async ({ tournament, game }) => {
    if (!tournament || !game) return;
    const change: Change<Tournament> = (before) => dropPairing(before, game.id);
    await tournaments.hub.changeInBatch(tournament, { change }).catch(allowing("tournament_not_found"));
  });
  return closed.map(({ code }) => code);
}

/** The same, for tournaments. Each goes before the rooms of its games, so that it pairs nobody again. */
async function closeTournaments(
  codes: readonly string[],
  isChosen: (tournament: Tournament) => boolean,
  services: TournamentServices,
): Promise<string[]> {
  const closed = await close(services.tournaments.hub, codes, async (tournament) => isChosen(tournament));
  const pairings = closed.flatMap(({ playing }) => playing);
  await inBatches(pairings, ({ room, game }) => closeRooms([room], (each) => each.game?.id === game, services));
  return closed.map(({ code }) => code);
}

/** Returns the last version of each value that it closed. */
async function close<Value extends Versioned>(
  hub: Hub<Value>,
  codes: readonly string[],
  isChosen: (value: Value) => Promise<boolean>,
): Promise<Value[]> {
  const closed: Value[] = [];
  await hub.withEachLock(codes, async (locked) => {
    let last: Value | undefined;
    const kept = await locked.closeIf(async (value) => {
      last = value;
      return (await isChosen(value)) ? "removed" : undefined;
    });
    if (last && !kept) closed.push(last);
  });
  return closed;
}
