// What `list.live` is made from. Each node knows it for the players who are connected to it, and none of it is stored.
import type { Rules, Variant } from "@tictactoe/shared/rules";

/** A public, running game that one of its players is connected to. */
export interface LiveGame {
  readonly code: string;
  /** The ids of the humans who have a seat, connected or not. */
  readonly players: readonly string[];
  readonly variant?: Variant;
  readonly updatedAt: number;
}

/** A quick match whose one player is connected, and waiting. */
export interface WaitingMatch {
  readonly player: string;
  readonly rules: Rules;
  readonly turnSeconds: number | null;
  readonly updatedAt: number;
}

/** What is going on among one node's players. */
export interface Activity {
  readonly games: readonly LiveGame[];
  readonly waiting: readonly WaitingMatch[];
}

/** The most waiting quick matches that are told of. */
export const MOST_WAITING = 20;

/** The most recently active games, leaving out any that shares a player with one before it. */
export function oneForEachPlayer(games: readonly LiveGame[], limit: number): LiveGame[] {
  const listed = new Set<string>();
  const chosen: LiveGame[] = [];
  for (const game of [...games].sort((a, b) => b.updatedAt - a.updatedAt)) {
    if (game.players.some((id) => listed.has(id))) continue;
    for (const id of game.players) listed.add(id);
    if (chosen.push(game) === limit) break;
  }
  return chosen;
}
