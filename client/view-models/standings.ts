// What a tournament's snapshots mean for one viewer.
import {
  type GameRecord,
  MAX_PAGE_SIZE,
  type Pairing,
  type Standing,
  type TournamentSnapshot,
} from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";

/** Where a viewer stands. `resting` is entered but not ready; `done` has no game left, unless somebody else enters. */
export type Part = "spectator" | "resting" | "ready" | "playing" | "done" | "withdrawn";

/** A player's row in the standings, if they have entered. */
export function standingOf({ standings }: TournamentSnapshot, playerId: string): Standing | undefined {
  return standings.find(({ id }) => id === playerId);
}

/** The same, or else the row of the place that they had until somebody took it over. */
export function placeOf(tournament: TournamentSnapshot, playerId: string): Standing | undefined {
  return (
    standingOf(tournament, playerId) ?? tournament.standings.find(({ formerIds }) => formerIds?.includes(playerId))
  );
}

/** A game with its players' ids as the standings have them. One from before a change of device has the old id. */
export function underPresentIds(game: GameRecord, tournament: TournamentSnapshot): GameRecord {
  const present = (seat: GameRecord["players"]["X"]) => ({
    ...seat,
    id: placeOf(tournament, seat.id ?? "")?.id ?? seat.id,
  });
  return { ...game, players: { X: present(game.players.X), O: present(game.players.O) } };
}

/** A player's game in progress, if they have one. */
export function pairingOf({ playing }: TournamentSnapshot, playerId: string): Pairing | undefined {
  return playing.find(({ X, O }) => X === playerId || O === playerId);
}

export function partOf(tournament: TournamentSnapshot, playerId: string): Part {
  const own = standingOf(tournament, playerId);
  if (!own) return "spectator";
  if (pairingOf(tournament, playerId)) return "playing";
  if (own.withdrawn) return "withdrawn";
  if (!mayEnter(tournament) || own.done) return "done";
  return own.ready ? "ready" : "resting";
}

export function isEntrant(tournament: TournamentSnapshot, playerId: string): boolean {
  return !["spectator", "withdrawn"].includes(partOf(tournament, playerId));
}

/** Whether more games may yet be paired. */
export function mayEnter({ state, finishing }: TournamentSnapshot): boolean {
  return state !== "finished" && !finishing;
}

/** How many games were really played. A round-robin's `played` counts those that were forfeited too. */
export function gamesPlayedIn({ played, unplayed = 0 }: TournamentSnapshot): number {
  return played - unplayed;
}

/** Those who share the first place, once a game has been played. */
export function winnersOf(tournament: TournamentSnapshot): Standing[] {
  return gamesPlayedIn(tournament) > 0 ? tournament.standings.filter(({ rank }) => rank === 1) : [];
}

/** Those in the first three places, once a game has been played. */
export function podiumOf(tournament: TournamentSnapshot): Standing[] {
  return gamesPlayedIn(tournament) > 0 ? tournament.standings.filter(({ rank, leftOut }) => rank <= 3 && !leftOut) : [];
}

/** Those who could take over an entrant's place: the others who have finished no game. */
export function replacementsFor(tournament: TournamentSnapshot, entrant: Standing): Standing[] {
  return tournament.standings.filter(
    ({ id, wins, draws, losses, withdrawn }) => id !== entrant.id && wins + draws + losses === 0 && !withdrawn,
  );
}

/** Such as `12 entrants`. */
export function entrantCountOf({ standings: { length } }: TournamentSnapshot): string {
  return length === 0 ? "No entrants yet" : `${length} entrant${length === 1 ? "" : "s"}`;
}

/** A tournament as it stands, without following it. */
export async function lookAt(client: Client, code: string): Promise<TournamentSnapshot> {
  const tournament = await client.tournaments.watch(code);
  await client.tournaments.leave(code);
  return tournament;
}

/** Every finished game of a tournament, newest first, or as many pages as are enough. */
export async function allGamesOf(
  client: Client,
  code: string,
  isEnough?: (games: GameRecord[]) => boolean,
): Promise<GameRecord[]> {
  const all: GameRecord[] = [];
  for (;;) {
    const { games } = await client.tournaments.games(code, { limit: MAX_PAGE_SIZE, before: all.at(-1)?.id });
    all.push(...games);
    if (games.length < MAX_PAGE_SIZE || isEnough?.(all)) return all;
  }
}
