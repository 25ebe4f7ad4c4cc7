import type { RedisAddress } from "./address.js";

/** The version of the layout below, and of the values in it. */
export const FORMAT = 1;

/** The names of everything that is kept in Redis. */
export function keysFor({ prefix, database }: RedisAddress) {
  // Channels are shared by all of a server's databases, so their names carry the number.
  const channel = `${prefix}${database}:`;
  return {
    /** A string: `FORMAT`. */
    format: `${prefix}format`,
    /** A hash of `version` and `data`. */
    room: (code: string) => `${prefix}room:${code}`,
    /** Every room's code, scored by when the sweep next looks at it. */
    due: `${prefix}due`,
    /** The listed rooms' codes, scored by rank. */
    lobby: `${prefix}lobby`,
    /** A string: the code of the room that holds the claim. A claim starts with `waiting:` or `key:`. */
    claim: (claim: string) => prefix + claim,
    /** The codes of a player's unfinished rooms, scored by their last change. */
    roomsOf: (playerId: string) => `${prefix}rooms-of:${playerId}`,
    /** A string: the room, as it stood when the game ended. */
    game: (id: string) => `${prefix}game:${id}`,
    /** Every finished game's id, scored by its end. */
    games: `${prefix}games`,
    /** The same, for one player. */
    gamesOf: (playerId: string) => `${prefix}games-of:${playerId}`,
    /** A hash of `wins`, `losses` and `draws`. */
    totalsOf: (playerId: string) => `${prefix}totals-of:${playerId}`,
    /** A hash of who follows a room on each node, as JSON. */
    presence: (code: string) => `${prefix}crowds:${code}`,
    /** A hash of when each running node last checked in. */
    nodes: `${prefix}nodes`,
    /** A string: when the latest outage ended. */
    outage: `${prefix}outage`,
    /** Followed by a room's code. It carries `room VERSION DATA`, `closed REASON` and `crowd`. */
    roomChannel: `${channel}room:`,
    /** Followed by a node's id. It carries nothing: having a subscriber shows that the node lives. */
    nodeChannel: `${channel}node:`,
  };
}

/** The names of one cluster's keys and channels. */
export type Keys = ReturnType<typeof keysFor>;
