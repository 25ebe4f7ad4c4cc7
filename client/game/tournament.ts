// What a tournament's snapshot means for one viewer.
import {
  type GameRecord,
  MAX_PAGE_SIZE,
  type Pairing,
  type Standing,
  type TournamentSnapshot,
} from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";

/** Where a viewer stands. `resting` is entered but not ready; `done` has no game left in a round-robin so far. */
export type Part = "spectator" | "resting" | "ready" | "playing" | "done" | "withdrawn";

/** A player's row in the standings, if they have entered. */
export function standingOf({ standings }: TournamentSnapshot, playerId: string): Standing | undefined {
  return standings.find(({ id }) => id === playerId);
}

/** A player's game in progress, if they have one. */
export function pairingOf({ playing }: TournamentSnapshot, playerId: string): Pairing | undefined {
  return playing.find(({ X, O }) => X === playerId || O === playerId);
}

/** Where a player stands in a tournament. */
export function partOf(tournament: TournamentSnapshot, playerId: string): Part {
  const own = standingOf(tournament, playerId);
  if (!own) return "spectator";
  if (pairingOf(tournament, playerId)) return "playing";
  if (own.withdrawn) return "withdrawn";
  if (!mayEnter(tournament) || (own.ready && hasPlayedEverybody(tournament, own))) return "done";
  return own.ready ? "ready" : "resting";
}

/** Whether a player has entered, and has not been withdrawn. */
export function isEntrant(tournament: TournamentSnapshot, playerId: string): boolean {
  return !["spectator", "withdrawn"].includes(partOf(tournament, playerId));
}

/** Whether more games may yet be paired. */
export function mayEnter({ state, finishing }: TournamentSnapshot): boolean {
  return state !== "finished" && !finishing;
}

/** While it runs with no game in play, the entrants who have games left and are not ready: resting, or not connected. */
export function awaitedIn(tournament: TournamentSnapshot): Standing[] {
  const { state, playing, standings } = tournament;
  if (state !== "running" || playing.length > 0) return [];
  return standings.filter((each) => !each.ready && !each.withdrawn && !hasPlayedEverybody(tournament, each));
}

/** Those who share the first place, once a game has been played. */
export function winnersOf({ standings, played }: TournamentSnapshot): Standing[] {
  return played > 0 ? standings.filter(({ rank }) => rank === 1) : [];
}

/** Every finished game of a tournament, newest first. */
export async function allGamesOf(client: Client, code: string): Promise<GameRecord[]> {
  const all: GameRecord[] = [];
  for (;;) {
    const { games } = await client.tournaments.games(code, { limit: MAX_PAGE_SIZE, before: all.at(-1)?.id });
    all.push(...games);
    if (games.length < MAX_PAGE_SIZE) return all;
  }
}

function hasPlayedEverybody({ games, standings }: TournamentSnapshot, { wins, draws, losses }: Standing): boolean {
  return games !== undefined && standings.length > 1 && wins + draws + losses >= games * (standings.length - 1);
}
