// What the server needs of a store. A store keeps text under names, with the indexes that each write spells out. Any
// method may reject with `StoreFailure`.

import type { Totals } from "@tictactoe/shared/protocol";
import type { Variant } from "@tictactoe/shared/rules";
import * as z from "zod";
import type { Clock } from "../support/clock.js";
import { StartupError } from "../support/errors.js";
import type { Log } from "../support/log.js";
import type { Settings } from "../support/settings.js";
import type { Peers, Uptime } from "./peers.js";

/** The two kinds of value that have versions. */
export type ValueKind = "room" | "tournament";

/** Everything that a store has a table of. */
export type RowKind = ValueKind | "game" | "totals";

/** One stored thing. Its name is a code, a game's id, or a player's id. */
export interface Row {
  readonly name: string;
  /** JSON; for totals, the wins, losses and draws with spaces between. It may be damaged. */
  readonly data: string;
  readonly version?: number;
  /** The game time at which a shared store took the latest write that had `startsTurn`. */
  readonly turnSavedAt?: number;
}

/** One step through a table. It may find nothing, and yet not be the last. */
export interface ScanStep {
  readonly names: readonly string[];
  /** Where the next step starts; nothing after the last. */
  readonly next: string | undefined;
}

/** Rows of one kind, by name. */
export interface Table {
  readonly kind: RowKind;
  load(name: string): Promise<Row | undefined>;
  /**
   * Takes one short step through the rows, and names those that hold `text`. It uses no index that could be damaged. A
   * whole walk names at least once each row that was there throughout. A `cursor` that no step gave leads to no error.
   */
  scan(text: string, cursor?: string): Promise<ScanStep>;
  /** Moves a damaged row out of the way and logs that, unless the row has changed since it was loaded. */
  setAside(row: Row): Promise<void>;
}

/** What every room and tournament has. */
export interface Versioned {
  readonly code: string;
  readonly version: number;
  /** The wall time of its last change. */
  readonly updatedAt: number;
}

/** The two lists of values to be looked at: `clock`, by game time, and `expiry`, by wall time, which has every value. */
export type Queue = "clock" | "expiry";

/** The rooms, or the tournaments. */
export interface Collection extends Table {
  readonly kind: ValueKind;
  /** Carries out a write, atomically and durably. Returns false, with nothing written, on a conflict. */
  save(write: Write): Promise<boolean>;
  /** Deletes a value. Its finished games stay. Returns false if the stored version is another. */
  remove(removal: Removal): Promise<boolean>;
  /**
   * The codes whose time in a queue has come. If more than `limit` are due, half of those given are the ones that fell
   * due last, so that a backlog does not make them late.
   */
  due(queue: Queue, now: number, limit: number): Promise<string[]>;
  /** Sets a value's time in a queue, unless it has changed. With no time, it leaves the clock queue. */
  reschedule(queue: Queue, value: Versioned, time: number | undefined): Promise<void>;
  /** Brings each place in the expiry queue forward to `lifeMs` after that value's last change. It is safe to repeat. */
  requeue(lifeMs: number): Promise<void>;
  /** The code of the value that holds a claim. */
  findClaim(claim: string): Promise<string | undefined>;
  count(): Promise<number>;
}

/** Everything that a store must do for one change. It conflicts if the version, a claim or a new room's code is taken. */
export interface Write extends Versioned {
  /** The version that the store must hold; 0 for none. */
  readonly replaces: number;
  readonly data: string;
  /** Claims are names that at most one value holds at a time. */
  readonly takes: readonly string[];
  readonly releases: readonly string[];
  /** Set for a new value: its place in the expiry queue. */
  readonly expiryCheckAt?: number;
  /** Set if the clock queue must bring the value up by this time. It may hold an earlier one already. */
  readonly clockCheckBy?: number;
  readonly listing?: Listing;
  /** Whether the write starts a timed turn. See `Row.turnSavedAt`. */
  readonly startsTurn?: boolean;
  /** Set if the write ends a game. `data` is then archived under the game's id. */
  readonly game?: ArchivedGame;
  /** The first versions of the rooms that a tournament has just paired. */
  readonly rooms?: readonly Write[];
}

/** Where a room is listed. */
export interface Listing {
  /** The ids of the humans who have a seat. */
  readonly players: readonly string[];
  /** False once both seats had been taken. From then on no write changes `players`, or whether there is a `rank`. */
  readonly isSeating: boolean;
  /** Whether the room is waiting or running, and so is among its players' own. */
  readonly isUnfinished: boolean;
  /** Its place in the lobby, highest first: `updatedAt`, plus `RUNNING_FIRST` if unfinished. `null` if it has none. */
  readonly rank: number | null;
  readonly variant: Variant | undefined;
}

/** It is above any time before the year 2109, and a sum keeps its fraction. */
export const RUNNING_FIRST = 2 ** 42;

/** The deletion of a value, with what it held. */
export interface Removal extends Versioned {
  readonly reason: string;
  readonly releases: readonly string[];
  readonly players: readonly string[];
}

/** Where a finished game is listed. */
export interface ArchivedGame {
  readonly id: string;
  readonly endedAt: number;
  readonly tournament: string | undefined;
  /** Each human's id, and which of their totals goes up by one, if any does. */
  readonly players: readonly { readonly id: string; readonly total?: keyof Totals }[];
}

/** What to do with a finished game for a player who is erased: nothing, delete it, or put other text in its place. */
export type GameEdit = "keep" | "delete" | "damaged" | { readonly data: string };

/** The finished games. Each list is newest first, and starts below the game `after` if that is given. */
export interface Archive extends Table {
  /** For a copy, which must add the oldest first. A server archives a game in its room's write. */
  add(game: ArchivedGame, data: string): Promise<unknown>;
  /** While a player is being erased, their list may run on into an opponent's. */
  ofPlayer(playerId: string, limit: number, after?: string): Promise<Row[]>;
  inTournament(code: string, limit: number, after?: string): Promise<Row[]>;
  /** The ids of the oldest games that ended before a time. One that is dated after `now` holds up no others. */
  oldest(endedBefore: number, now: number, limit: number): Promise<string[]>;
  /** Deletes games. Totals stay. */
  remove(games: readonly ArchivedGame[]): Promise<unknown>;
  /**
   * Takes a player out of a game atomically, and keeps the order of the other player's list. A damaged game that may be
   * theirs loses its text. Returns false if nothing was changed.
   */
  erase(gameId: string, playerId: string, edit: (row: Row) => GameEdit): Promise<boolean>;
}

/** Each player's wins, losses and draws. */
export interface TotalsTable extends Table {
  /** For a copy. */
  set(playerId: string, totals: Totals): Promise<unknown>;
}

/** All the tables of a store. */
export interface Tables {
  readonly rooms: Collection;
  readonly tournaments: Collection;
  readonly games: Archive;
  readonly totals: TotalsTable;
}

/** How long values last without a change: rooms that wait or are over, and running games. */
export const lifetimesSchema = z.object({ idleSeconds: z.number(), abandonedSeconds: z.number() });
export type Lifetimes = z.output<typeof lifetimesSchema>;

/** How to open a store. */
export interface StoreOptions extends Pick<Settings, "sync"> {
  readonly log: Log;
  readonly clock: Clock;
  /** The user that the process runs as, for the message about a file that it may not write. */
  readonly userId?: number;
}

/** A store that this node serves. */
export interface Store extends Tables {
  /** Which store this is, for the log. It holds no secret. */
  readonly name: string;
  readonly peers: Peers;
  /** Resolves if the store would take a write. */
  ping(): Promise<void>;
  /** The listed rooms, from the highest rank, or from the highest below one. */
  lobby(limit: number, below?: number): Promise<Row[]>;
  /** A player's unfinished rooms, latest first. */
  roomsOf(playerId: string, limit: number): Promise<Row[]>;
  /** The lifetimes that the expiry queues were planned with, if they are known. */
  lifetimes(): Promise<Lifetimes | undefined>;
  saveLifetimes(lifetimes: Lifetimes): Promise<unknown>;
  /** Deletes a player's totals and indexes, and whatever was set aside that holds their id. Returns how many went. */
  eraseRecords(playerId: string): Promise<number>;
  /** Clears deleted data off the disk, as far as a running server can. Returns a sentence about any that may remain. */
  clearDeleted(): Promise<string | undefined>;
  /** Finishes the writes in progress, and closes the store. */
  close(): Promise<void>;
}

/** What `copy` reads: a store of any format that no server is using. Reading never changes it. */
export interface Source {
  /** Which store this is. It holds no secret. */
  readonly name: string;
  /** Those that its format has. */
  readonly tables: readonly Table[];
  /** Every name in a table, in batches. Games come oldest first. */
  names(table: Table): AsyncIterable<readonly string[]>;
  /** How many rows or keys a server has set aside as damaged. */
  countSetAside(): Promise<number>;
  uptime(): Promise<Uptime>;
  /** Rejects with `StartupError` if a server has started on the store since it was opened. */
  requireUnused?(): Promise<void>;
  close(): void;
}

/** What `copy` fills: a store that was empty, with a mark that makes every version of the server refuse it. */
export interface Target extends Pick<Source, "name" | "requireUnused" | "close"> {
  readonly tables: Tables;
  /** What a server would say of the store until `finish`. */
  readonly unfinished: string;
  /** Stores the source's uptime, and takes the mark off. */
  finish(uptime: Uptime): Promise<void>;
}

/** The refusal of a marked file, or, given its prefix, of a marked Redis. */
export function unfinishedCopy(name: string, prefix?: string): StartupError {
  const parts = prefix === undefined ? "that file" : `its keys that start with "${prefix}" (see docs/redis.md)`;
  return new StartupError(`${name} holds an unfinished copy. Once no copy is running, delete ${parts} and copy again.`);
}
