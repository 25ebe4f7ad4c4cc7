import { VARIANTS, type Variant } from "@tictactoe/shared/rules";
import type { RedisAddress } from "./address.js";

/** The version of the layout below, and of the values in it. */
export const FORMAT = 2;

/** The names of everything that is kept in Redis. */
export function keysFor({ prefix, database }: RedisAddress) {
  // Channels are shared by all of a server's databases, so their names carry the number.
  const channel = `${prefix}${database}:`;
  const lobby = (variant?: Variant): string => `${prefix}lobby${variant ? `:${variant}` : ""}`;
  return {
    prefix,
    /** A string: `FORMAT`, or `COPYING_FORMAT`. */
    format: `${prefix}format`,
    /** A hash of `version`, `data`, and the game time at which the latest timed turn was saved, `turnSavedAt`. */
    room: (code: string) => `${prefix}room:${code}`,
    /** The expiry queue: every room's code, scored by wall time. */
    expiry: `${prefix}due`,
    /** The clock queue: the codes of rooms with a turn to time, scored by game time. */
    clocks: `${prefix}clocks`,
    /** A string: the lifetimes that the expiry queue was planned with, as JSON. */
    lifetimes: `${prefix}lifetimes`,
    /** The listed rooms' codes, scored by rank. Each variant has its own. */
    lobby,
    lobbies: [undefined, ...VARIANTS].map(lobby),
    /** A string: the code of whatever holds the claim. A claim starts with `waiting:`, `key:` or `tournament-key:`. */
    claim: (claim: string) => prefix + claim,
    /** The codes of a player's unfinished rooms, scored by their last change. */
    roomsOf: (playerId: string) => `${prefix}rooms-of:${playerId}`,
    /** A string: the room, as it stood when the game ended. */
    game: (id: string) => `${prefix}game:${id}`,
    /** Every finished game's id, scored by its end. */
    games: `${prefix}games`,
    /** The same, for one player. */
    gamesOf: (playerId: string) => `${prefix}games-of:${playerId}`,
    /** The same, for one tournament. */
    gamesIn: (code: string) => `${prefix}games-in:${code}`,
    /** A hash of `version` and `data`. */
    tournament: (code: string) => `${prefix}tournament:${code}`,
    /** The tournaments' own two queues. Every tournament is in `expiry`. */
    tournamentQueues: { expiry: `${prefix}tournaments-due`, clock: `${prefix}tournament-clocks` },
    /** A hash of `wins`, `losses` and `draws`. */
    totalsOf: (playerId: string) => `${prefix}totals-of:${playerId}`,
    /** A hash of who follows a room on each node, as JSON. */
    presence: (code: string) => `${prefix}crowds:${code}`,
    /** A hash of the stays in a timed room on each node, as JSON. */
    stays: (code: string) => `${prefix}stays:${code}`,
    /** A hash of each node's `aliveAt`. */
    nodes: `${prefix}nodes`,
    /** A hash of the `last` game time given out, its `skew` from the wall time, and the latest `aliveAt`. */
    time: `${prefix}time`,
    /** The latest outages, as JSON, scored by the game time at which they were reported. */
    outages: `${prefix}outages`,
    /** What format 1 kept in place of those. */
    formatOneOutage: `${prefix}outage`,
    /** A room, a tournament, a game or any other key, renamed because it could not be read. */
    damaged: (kind: "room" | "tournament" | "game" | "key", name: string) => `${prefix}damaged:${kind}:${name}`,
    damagedPrefix: `${prefix}damaged:`,
    /** Followed by a code. It carries `room VERSION DATA`, `tournament VERSION DATA`, `closed REASON` and `crowd`. */
    roomChannel: `${channel}room:`,
    /** Followed by a node's id. Having a subscriber shows that the node lives. It carries answers: `ROUND JSON`. */
    nodeChannel: `${channel}node:`,
    /** It carries `NODE ROUND`, when that node asks all the others for their activity. */
    activityChannel: `${channel}activity`,
    /** It carries what `admin` asks of all the nodes, and their answers, as JSON. */
    adminChannel: `${channel}admin`,
  };
}

/** The pattern for `SCAN` that matches every key which begins with some text. */
export function startingWith(start: string): string {
  return `${start.replace(/[\\*?[\]]/g, "\\$&")}*`;
}

/** The names of one cluster's keys and channels. */
export type Keys = ReturnType<typeof keysFor>;
