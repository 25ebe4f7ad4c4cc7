// Where things are in Redis: the address of the server, and the names of our keys and channels.
import { isIP } from "node:net";
import { VARIANTS, type Variant } from "@tictactoe/shared/rules";
import { StartupError } from "../../support/errors.js";
import type { ValueKind } from "../store.js";

const DEFAULT_PREFIX = "tictactoe:";

/** Where a Redis is, and which of its keys are ours. */
export interface RedisAddress {
  /** For connecting only: it may hold a password. */
  readonly url: string;
  /** The same, fit for a log. */
  readonly name: string;
  readonly database: number;
  readonly prefix: string;
}

/** Reads `redis[s]://[USER:PASSWORD@]HOST[:PORT][/DATABASE][?prefix=TEXT]`. Throws `StartupError`, without echoing it. */
export function parseAddress(text: string, subject = "--store"): RedisAddress {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const hasOnlyPrefix = [...(url?.searchParams.keys() ?? [])].every((name) => name === "prefix");
  if (!url?.hostname || !/^\/?\d*$/.test(url.pathname) || !hasOnlyPrefix || url.hash || /%(?![\da-f]{2})/i.test(text)) {
    throw new StartupError(
      `${subject} is not a Redis URL. Write redis://USER:PASSWORD@HOST:PORT/DATABASE?prefix=TEXT, with the password percent-encoded; only HOST is needed.`,
    );
  }
  const database = Number(url.pathname.slice(1));
  const prefix = url.searchParams.get("prefix") ?? DEFAULT_PREFIX;
  url.search = "";
  return { url: url.href, name: `${url.protocol}//${url.hostname}:${url.port || 6379}/${database}`, database, prefix };
}

/** The name to send in a TLS handshake (SNI), which may be neither an IP address nor end in a dot. */
export function tlsServerName(url: string): string | undefined {
  const { protocol, hostname } = new URL(url);
  if (protocol !== "rediss:" || hostname.startsWith("[") || isIP(hostname)) return undefined;
  return hostname.replace(/\.$/, "");
}

/** The version of the layout below, and of the values in it. */
export const FORMAT = 3;

/** What stands in the key of the format while `copy` is filling the store. */
export const COPYING_FORMAT = "copying";

/** What a key that has been set aside was. */
export type DamagedKind = ValueKind | "game" | "key";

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
    /** Codes, scored by the time at which they are due. */
    queues: {
      room: { expiry: `${prefix}due`, clock: `${prefix}clocks` },
      tournament: { expiry: `${prefix}tournaments-due`, clock: `${prefix}tournament-clocks` },
    },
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
    damaged: (kind: DamagedKind, name: string) => `${prefix}damaged:${kind}:${name}`,
    damagedPrefix: `${prefix}damaged:`,
    /** Followed by a code. It carries `room VERSION DATA`, `tournament VERSION DATA`, `closed REASON` and `crowd`. */
    roomChannel: `${channel}room:`,
    /** Followed by a node's id. Having a subscriber shows that the node lives. It carries answers: `ROUND ANSWER`. */
    nodeChannel: `${channel}node:`,
    /** It carries `NODE ROUND QUESTION`, when that node asks all the others something. */
    questionChannel: `${channel}activity`,
  };
}

/** The names of one cluster's keys and channels. */
export type Keys = ReturnType<typeof keysFor>;
