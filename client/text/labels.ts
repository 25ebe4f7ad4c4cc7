// Short phrases that more than one front end shows.

/** Asked before a player resigns. */
export const RESIGN_QUESTION = "Resign this game?";

/** Comes before the time spent waiting for a quick match. */
export const TIME_WAITED = "You have waited";

/** Ends the wait for a quick match. */
export const STOP_LOOKING = "Stop looking";

/** Ends the wait for a friend. */
export const CLOSE_ROOM = "Close this room";

/** Stands in place of an empty list of moves. */
export const NO_MOVES = "No moves yet";
