// What becomes of an erased player in the games and tournaments that other people keep.
import { opposite, type PlayerSymbol } from "@tictactoe/shared/rules";
import { humansIn, type Room, type Seat } from "../rooms/room.js";
import { withdraw } from "../tournaments/changes.js";
import { distinctName } from "../tournaments/names.js";
import { entrantOf, type Tournament } from "../tournaments/tournament.js";

const REMOVED_NAME = "Removed";
/** No player has this id, or one that is made from it: theirs are longer. */
const REMOVED_ID = "removed";

/**
 * The id that replaces a player's. It says nothing of theirs. In a tournament it is numbered by their place among the
 * entrants, so that its games still match its standings.
 */
export function replacementId(playerId: string, tournament?: Tournament): string {
  const index = tournament?.entrants.findIndex(({ id }) => id === playerId) ?? -1;
  return index < 0 ? REMOVED_ID : `${REMOVED_ID}-${index + 1}`;
}

/** A finished game with another id in a player's seat; nothing if it is left with no player and no tournament. */
export function gameWithout(game: Room, playerId: string, newId: string): Room | undefined {
  if (!game.tournament && humansIn(game).every((id) => id === playerId || id === REMOVED_ID)) return undefined;
  const seat = (symbol: PlayerSymbol): Seat | null => {
    const held = game.seats[symbol];
    return held?.id === playerId ? { ...held, id: newId, name: REMOVED_NAME } : held;
  };
  const winner = game.game?.winner;
  const isLoser = winner && game.seats[opposite(winner)]?.id === playerId;
  return {
    ...game,
    seats: { X: seat("X"), O: seat("O") },
    // A fault's answer is the loser's own text, and a claim is a hash of an id.
    fault: isLoser && game.fault ? { kind: game.fault.kind } : game.fault,
    keyClaims: undefined,
  };
}

/** Whether a tournament goes with its erased organiser: nobody else could start it, or nobody else is in it. */
export function closesWithOrganiser({ settings, state, entrants }: Tournament, playerId: string): boolean {
  return settings.organiser === playerId && (state === "open" || entrants.every(({ id }) => id === playerId));
}

/** Withdraws a player, unless the tournament is over. */
export function withdrawErased(tournament: Tournament, playerId: string): Tournament {
  const entrant = entrantOf(tournament, playerId);
  return entrant && tournament.state !== "finished" ? withdraw(tournament, entrant) : tournament;
}

/** Replaces an entrant's id and name. Their score stays, as part of the others'. */
export function withoutEntrant(tournament: Tournament, playerId: string): Tournament {
  const entrant = entrantOf(tournament, playerId);
  if (!entrant) return tournament;
  const id = replacementId(playerId, tournament);
  const names = tournament.entrants.filter((each) => each !== entrant).map(({ name }) => name);
  const removed = { ...entrant, id, name: distinctName(REMOVED_NAME, names), queuePlace: 0 };
  const replace = (each: string): string => (each === playerId ? id : each);
  return {
    ...tournament,
    entrants: tournament.entrants.map((each) => (each === entrant ? removed : each)),
    playing: tournament.playing.map((pairing) => ({ ...pairing, X: replace(pairing.X), O: replace(pairing.O) })),
  };
}

/** Replaces an organiser's id, and drops the title and the key that they chose. */
export function withoutOrganiser(tournament: Tournament, playerId: string): Tournament {
  const { settings } = tournament;
  if (settings.organiser !== playerId) return tournament;
  return { ...tournament, settings: { ...settings, organiser: REMOVED_ID, title: undefined }, keyClaim: undefined };
}
