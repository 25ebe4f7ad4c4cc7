// Rules about tournaments that the server enforces and that clients also need.

/** In a round-robin every pair plays; in an arena, whoever is ready plays until the time is up. */
export const TOURNAMENT_FORMATS = ["round-robin", "arena"] as const;

/** How a tournament pairs its entrants, and when it is over. */
export type TournamentFormat = (typeof TOURNAMENT_FORMATS)[number];

/** How many games each pair plays in a round-robin. */
export const GAMES_PER_PAIR = { min: 1, max: 20, default: 2 } as const;

/** How long an arena lasts. */
export const ARENA_SECONDS = { min: 5, max: 86_400, default: 600 } as const;

/** The clock of a tournament that names none. */
export const TOURNAMENT_CLOCK = { turnSeconds: 30, startSeconds: 10 } as const;

/** The most who may enter. */
export const MAX_ENTRANTS: Readonly<Record<TournamentFormat, number>> = { "round-robin": 64, arena: 256 };

/** Whether a code, as somebody typed it, is a tournament's: `T` and six more characters. A room's has six in all. */
export function isTournamentCode(code: string): boolean {
  return /^T[A-Z\d]{6}$/i.test(code.trim());
}
