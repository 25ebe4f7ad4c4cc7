/** Every code that this version of the server refuses a request with. */
export const ERROR_CODES = [
  "bad_request",
  "room_not_found",
  "game_not_found",
  "tournament_not_found",
  "room_full",
  "not_a_player",
  "stale",
  "game_over",
  "not_allowed",
  "not_your_turn",
  "illegal_move",
  "rate_limited",
  "unavailable",
  "internal",
] as const;

/** Why a request was refused. */
export type ErrorCode = (typeof ERROR_CODES)[number];
