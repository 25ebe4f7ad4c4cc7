// Closes rooms and tournaments for the host, and erases players. A game in progress that is closed counts for nobody.

import { isTournamentCode } from "@tictactoe/shared/protocol";
import type { AdminResult } from "@tictactoe/shared/protocol/admin";
import { opposite, type PlayerSymbol } from "@tictactoe/shared/rules";
import { unchanged } from "../core/hub.js";
import { humansIn, isSeated, type Room, type Seat, type StartedRoom, winnerOf } from "../rooms/room.js";
import { decodeGame, encodeRoom } from "../rooms/stored.js";
import { walk } from "../store/reader.js";
import type { Archive, GameEdit, Row } from "../store/store.js";
import { forAll, inBatches } from "../support/tasks.js";
import { dropPairing, withdraw } from "../tournaments/changes.js";
import { AWAY, distinctName, entrantOf, type Tournament, takesPart } from "../tournaments/tournament.js";
import type { AdminServices } from "./connected-players.js";

/** A player who is connected may add more during a pass, so passes go on until one finds nothing, or up to this many. */
const MOST_PASSES = 3;

const REMOVED_NAME = "Removed";
/** No player has this id, or one that is made from it: theirs are longer. */
const REMOVED_ID = "removed";

type Batches = Iterable<readonly string[]> | AsyncIterable<readonly string[]>;

/** Closes the rooms and tournaments that have these codes. */
export async function closeByCodes(given: string[], services: AdminServices): Promise<AdminResult<"admin.close">> {
  const codes = [...new Set(given)];
  // Rooms go first, because a tournament takes its own with it.
  const closed = new Set([
    ...(await closeRooms([codes.filter((code) => !isTournamentCode(code))], () => true, services)),
    ...(await closeTournaments([codes.filter(isTournamentCode)], () => true, services)),
  ]);
  return { closed: codes.filter((code) => closed.has(code)), unknown: codes.filter((code) => !closed.has(code)) };
}

/** Closes every room in which a player has a seat, and returns how many. */
export async function closeRoomsOf(playerId: string, services: AdminServices): Promise<number> {
  return (await closeRooms(walk(services.store.rooms, playerId), (room) => isSeated(room, playerId), services)).length;
}

/** Closes the chosen ones among the tournaments that a player organises, and returns how many. */
export async function closeTournamentsOf(
  playerId: string,
  isChosen: (tournament: Tournament) => boolean,
  services: AdminServices,
): Promise<number> {
  const isTheirs = (each: Tournament): boolean => each.settings.organiser === playerId && isChosen(each);
  return (await closeTournaments(walk(services.store.tournaments, playerId), isTheirs, services)).length;
}

/** Returns the codes of those that it closed. */
async function closeRooms(batches: Batches, isChosen: (room: Room) => boolean, { rooms, tournaments }: AdminServices) {
  const reasonFor = (room: Room) => tournaments.record(room).then(() => (isChosen(room) ? "removed" : undefined));
  const closed: string[] = [];
  for await (const codes of batches) {
    // Changes to one tournament that are made together share a write.
    await forAll(await rooms.hub.closeEach(codes, reasonFor), async ({ code, tournament, game }) => {
      closed.push(code);
      if (tournament && game) await tournaments.update(tournament, (before) => dropPairing(before, game.id));
    });
  }
  return closed;
}

/** The same, for tournaments. Each goes before the rooms of its games, so that it pairs nobody again. */
async function closeTournaments(batches: Batches, isChosen: (each: Tournament) => boolean, services: AdminServices) {
  const { tournaments } = services;
  const reasonFor = async (tournament: Tournament) => (isChosen(tournament) ? "removed" : undefined);
  const closed: string[] = [];
  for await (const codes of batches) {
    for (const { code, playing } of await tournaments.hub.closeEach(codes, reasonFor)) {
      closed.push(code);
      await inBatches(playing, (pairing) => tournaments.callOff(pairing));
    }
  }
  return closed;
}

/**
 * Erases a player. What other people keep of their games and tournaments stays, without the player's name or id. Each
 * step is safe to repeat, so a second run finishes a first.
 */
export async function erasePlayer(playerId: string, services: AdminServices): Promise<AdminResult<"admin.erase">> {
  const { store, connected, tournaments } = services;
  const counts = { rooms: 0, games: 0, tournaments: 0 };
  const sum = (): number => counts.rooms + counts.games + counts.tournaments;
  // Nobody else could start it, or nobody else is in it.
  const goesWithThem = ({ state, entrants }: Tournament): boolean =>
    state === "open" || entrants.every(({ id }) => id === playerId);

  // This comes first too, so that the player's clients do not enter their tournaments again.
  await connected.forget(playerId);
  let stillActive = true;
  for (let pass = 0; stillActive && pass < MOST_PASSES; pass++) {
    const before = sum();
    // Each step stops what would add to the next: tournaments open rooms, and rooms archive games.
    counts.tournaments += await closeTournamentsOf(playerId, goesWithThem, services);
    const newIds = await withdrawEverywhere(playerId, services);
    counts.rooms += await closeRoomsOf(playerId, services);
    counts.games += await eraseGames(playerId, newIds, store.games);
    await inBatches([...newIds.keys()], (code) => tournaments.update(code, (each) => withoutPlayer(each, playerId)));
    counts.tournaments += newIds.size;
    stillActive = sum() > before;
  }
  await connected.forget(playerId);
  return { ...counts, records: await store.eraseRecords(playerId), stillActive, remains: await store.clearDeleted() };
}

/** Returns the id that is to replace the player's in each tournament that names them. */
async function withdrawEverywhere(
  playerId: string,
  { store, tournaments }: AdminServices,
): Promise<Map<string, string>> {
  const newIds = new Map<string, string>();
  for await (const codes of walk(store.tournaments, playerId)) {
    const changed: Tournament[] = [];
    await tournaments.hub.withEachLock(codes, async (locked) => {
      if (!namesPlayer(await locked.change(unchanged), playerId)) return;
      changed.push(await locked.change((before) => withdrawErased(before, playerId)));
    });
    await forAll(changed, (tournament) => tournaments.resignForWithdrawn(tournament));
    for (const tournament of changed) newIds.set(tournament.code, replacementId(playerId, tournament));
  }
  return newIds;
}

/** Takes a player out of the archive, and returns how many games that changed. */
async function eraseGames(playerId: string, newIds: ReadonlyMap<string, string>, archive: Archive): Promise<number> {
  const edit = (row: Row): GameEdit => {
    const game = decodeGame(row);
    if (!game) return "damaged";
    if (!isSeated(game, playerId)) return "keep";
    const edited = gameWithout(game, playerId, newIds.get(game.tournament ?? "") ?? replacementId(playerId));
    return edited ? { data: encodeRoom(edited) } : "delete";
  };
  let count = 0;
  for await (const ids of walk(archive, playerId)) {
    await forAll(ids, async (id) => (await archive.erase(id, playerId, edit)) && count++);
  }
  return count;
}

/**
 * The id that replaces a player's. It says nothing of theirs. In a tournament it is numbered by their place among the
 * entrants, so that its games still match its standings.
 */
function replacementId(playerId: string, tournament?: Tournament): string {
  const entrant = tournament && entrantOf(tournament, playerId);
  return entrant ? `${REMOVED_ID}-${entrant.number + 1}` : REMOVED_ID;
}

/** A finished game with another id in a player's seat; nothing if it is left with no player and no tournament. */
function gameWithout(game: StartedRoom, playerId: string, newId: string): Room | undefined {
  if (!game.tournament && humansIn(game).every((id) => id === playerId || id === REMOVED_ID)) return undefined;
  const seat = (symbol: PlayerSymbol): Seat | null => {
    const held = game.players[symbol];
    return held?.id === playerId ? { ...held, id: newId, name: REMOVED_NAME } : held;
  };
  const { fault } = game.game;
  const winner = winnerOf(game);
  const isLoser = winner && game.players[opposite(winner)]?.id === playerId;
  return {
    ...game,
    players: { X: seat("X"), O: seat("O") },
    // A fault's answer is the loser's own text, and a claim is a hash of an id.
    game: { ...game.game, fault: isLoser && fault ? { kind: fault.kind } : fault },
    keyClaims: undefined,
  };
}

/** Withdraws a player, unless the tournament is over. */
function withdrawErased(tournament: Tournament, playerId: string): Tournament {
  const entrant = entrantOf(tournament, playerId);
  return entrant && tournament.state !== "finished" ? withdraw(tournament, entrant) : tournament;
}

function namesPlayer(tournament: Tournament, playerId: string): boolean {
  return takesPart(tournament, playerId) || tournament.entrants.some(({ formerIds }) => formerIds?.includes(playerId));
}

/**
 * Replaces a player's id and name. Their score stays, as part of the others', and a place that was taken over keeps its
 * name, which is now somebody else's. An organiser's title and key go.
 */
function withoutPlayer(tournament: Tournament, playerId: string): Tournament {
  if (!namesPlayer(tournament, playerId)) return tournament;
  const { settings } = tournament;
  const replace = (id: string): string => (id === playerId ? replacementId(playerId, tournament) : id);
  const otherNames = tournament.entrants.filter(({ id }) => id !== playerId).map(({ name }) => name);
  const entrants = tournament.entrants.map((entrant) => {
    const kept = { ...entrant, id: replace(entrant.id), formerIds: entrant.formerIds?.filter((id) => id !== playerId) };
    return entrant.id === playerId ? { ...kept, ...AWAY, name: distinctName(REMOVED_NAME, otherNames) } : kept;
  });
  const playing = tournament.playing.map((pairing) => ({ ...pairing, X: replace(pairing.X), O: replace(pairing.O) }));
  const after = { ...tournament, entrants, playing };
  if (settings.organiser !== playerId) return after;
  return { ...after, settings: { ...settings, organiser: REMOVED_ID, title: undefined }, keyClaim: undefined };
}
