// Closes rooms and tournaments for the host, and erases players. A game in progress that is closed counts for nobody.

import { isTournamentCode } from "@tictactoe/shared/protocol";
import type { AdminResult } from "@tictactoe/shared/protocol/admin";
import { opposite, type PlayerSymbol } from "@tictactoe/shared/rules";
import { type Change, type Hub, unchanged } from "../core/hub.js";
import { humansIn, isRunning, isSeated, type Room, type Seat, type StartedRoom, winnerOf } from "../rooms/room.js";
import { decodeGame, encodeRoom } from "../rooms/stored.js";
import { walk } from "../store/reader.js";
import type { Archive, GameEdit, Row, Versioned } from "../store/store.js";
import { allowing } from "../support/errors.js";
import { forAll, inBatches } from "../support/tasks.js";
import { dropPairing, withdraw } from "../tournaments/changes.js";
import { AWAY, distinctName, entrantOf, type Tournament, takesPart, withEntrant } from "../tournaments/tournament.js";
import type { AdminServices } from "./connected-players.js";

/** A player who is connected may add more during a pass, so passes go on until one finds nothing, or up to this many. */
const MOST_PASSES = 3;

const REMOVED_NAME = "Removed";
/** No player has this id, or one that is made from it: theirs are longer. */
const REMOVED_ID = "removed";

/** Closes the rooms and tournaments that have these codes. */
export async function closeByCodes(
  given: readonly string[],
  services: AdminServices,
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
export async function closeRoomsOf(playerId: string, services: AdminServices): Promise<number> {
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
  services: AdminServices,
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
  { rooms, tournaments }: AdminServices,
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
  services: AdminServices,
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
  const withoutThem: Change<Tournament> = (before) =>
    [withoutEntrant, withoutFormerId, withoutOrganiser].reduce((each, without) => without(each, playerId), before);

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
    await inBatches([...newIds.keys()], (code) =>
      tournaments.hub.change(code, withoutThem).catch(allowing("tournament_not_found")),
    );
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
      const found = await locked.change(unchanged);
      if (!takesPart(found, playerId) && withoutFormerId(found, playerId) === found) return;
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

/** Replaces an entrant's id and name. Their score stays, as part of the others'. */
function withoutEntrant(tournament: Tournament, playerId: string): Tournament {
  const entrant = entrantOf(tournament, playerId);
  if (!entrant) return tournament;
  const id = replacementId(playerId, tournament);
  const names = tournament.entrants.filter((each) => each !== entrant).map(({ name }) => name);
  const replace = (each: string): string => (each === playerId ? id : each);
  return {
    ...withEntrant(tournament, playerId, { ...AWAY, id, name: distinctName(REMOVED_NAME, names) }),
    playing: tournament.playing.map((pairing) => ({ ...pairing, X: replace(pairing.X), O: replace(pairing.O) })),
  };
}

/** Forgets that a player once had a place. It keeps its name, which is now that of whoever took it over. */
function withoutFormerId(tournament: Tournament, playerId: string): Tournament {
  return tournament.entrants
    .filter(({ formerIds }) => formerIds?.includes(playerId))
    .reduce(
      (each, { id, formerIds }) =>
        withEntrant(each, id, { formerIds: formerIds?.filter((former) => former !== playerId) }),
      tournament,
    );
}

/** Replaces an organiser's id, and drops the title and the key that they chose. */
function withoutOrganiser(tournament: Tournament, playerId: string): Tournament {
  const { settings } = tournament;
  if (settings.organiser !== playerId) return tournament;
  return { ...tournament, settings: { ...settings, organiser: REMOVED_ID, title: undefined }, keyClaim: undefined };
}
