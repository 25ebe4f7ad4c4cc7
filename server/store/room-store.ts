import type { Totals } from "@tictactoe/shared/protocol";
import type { Variant } from "@tictactoe/shared/rules";
import type { Lifetimes } from "../model/expiry.js";
import type { Room } from "../rooms/room.js";
import type { Removal, Write } from "../rooms/write.js";
import type { AdminStore } from "./admin-store.js";
import type { Peers } from "./peers.js";
import type { TournamentStore } from "./tournament-store.js";

/** The store did not answer, or could not write. A write may have taken effect all the same. */
export class StoreFailure extends Error {}

/** The two lists of rooms to be looked at: `clock`, by game time, and `expiry`, by wall time, which has every room. */
export type Queue = "clock" | "expiry";

/** Some of a player's finished games, and their totals. */
export interface HistoryPage {
  readonly games: Room[];
  readonly totals: Totals;
}

/**
 * Where rooms and finished games are kept. Any method may reject with `StoreFailure`. A room or game that cannot be
 * read is set aside and named in the log, and from then on is treated as missing.
 */
export interface RoomStore {
  /** Which store this is, for the log. It holds no secret. */
  readonly name: string;

  readonly peers: Peers;

  readonly tournaments: TournamentStore;

  readonly admin: AdminStore;

  /** Resolves if the store would take a write. */
  ping(): Promise<void>;

  countRooms(): Promise<number>;

  load(code: string): Promise<Room | undefined>;

  /**
   * Carries out a write, atomically and durably. Returns false, with nothing written, if the stored version is not the
   * one before, or if another room holds a claim that the write takes.
   */
  save(write: Write): Promise<boolean>;

  /** Deletes a room. Returns false if the stored version is another. */
  remove(removal: Removal): Promise<boolean>;

  /**
   * The codes of rooms whose time in a queue has come. If more than `limit` are due, half of those given are the ones
   * that fell due last, so that a backlog does not make them late.
   */
  due(queue: Queue, now: number, limit: number): Promise<string[]>;

  /** Sets a room's time in a queue, unless the room has changed. With no time, it leaves the clock queue. */
  reschedule(queue: Queue, room: Room, time: number | undefined): Promise<void>;

  /** The lifetimes that were last applied, if they are known. */
  lifetimes(): Promise<Lifetimes | undefined>;

  /** Brings the expiry queues forward, if they were planned with longer lifetimes. It is safe to interrupt and repeat. */
  applyLifetimes(lifetimes: Lifetimes): Promise<void>;

  /** The code of the room that holds a claim. */
  findClaim(claim: string): Promise<string | undefined>;

  /** The listed rooms of one variant, or else the standard ones, from the highest lobby rank, or the highest below one. */
  list(limit: number, variant?: Variant, below?: number): Promise<Room[]>;

  /** A player's unfinished rooms, latest first. */
  roomsOf(playerId: string, limit: number): Promise<Room[]>;

  /** A finished game, as its room stood when it ended. */
  findGame(gameId: string): Promise<Room | undefined>;

  /** A player's finished games, newest first, starting below `after` if it is given; and their totals. */
  history(playerId: string, limit: number, after?: Room): Promise<HistoryPage>;

  /** Deletes up to `limit` of the oldest games that ended before a time, and returns how many. Totals stay. */
  pruneGames(endedBefore: number, limit: number): Promise<number>;

  /** Finishes the writes in progress, and closes the store. */
  close(): Promise<void>;
}
