import type { Totals } from "@tictactoe/shared/protocol";
import type { Room } from "../rooms/room.js";
import type { Snapshot } from "../rooms/snapshot.js";
import type { Peers } from "./peers.js";

/** The store did not answer, or could not write. A write may have taken effect all the same. */
export class StoreFailure extends Error {}

/** A page of a player's past. */
export interface History {
  readonly games: Snapshot[];
  readonly totals: Totals;
}

/** Where rooms and finished games are kept. Any method may reject with `StoreFailure`. */
export interface RoomStore {
  /** Which store this is, for the log. It holds no secret. */
  readonly name: string;

  readonly peers: Peers;

  /** Resolves if the store would take a write. */
  ping(): Promise<void>;

  countRooms(): Promise<number>;

  load(code: string): Promise<Snapshot | undefined>;

  /**
   * Durably replaces `before` with its next version, or adds a new room when there is no `before`. A game that
   * this finishes is archived in the same atomic write. False, with nothing written, if the stored
   * version is not that of `before`, or a new room's code or `matchKey` is taken.
   *
   * `checkBy`, which a new room always has, makes the room `due` no later than that.
   */
  save(before: Room | undefined, after: Snapshot, checkBy?: number): Promise<boolean>;

  /** Deletes a room; false if the stored version is another. Its finished games stay. */
  remove(room: Room, reason: string): Promise<boolean>;

  /** The codes of rooms whose time for a check has come, longest overdue first. */
  due(now: number, limit: number): Promise<string[]>;

  /** Sets a room's next check, unless the room has changed. */
  postpone(room: Room, until: number): Promise<void>;

  /** The code of the waiting quick match with this `matchKey`. */
  waitingRoom(key: string): Promise<string | undefined>;

  /** Public rooms that have a game: running ones first, then by recent activity. */
  list(limit: number): Promise<Snapshot[]>;

  /** A player's waiting and running rooms, latest first. */
  roomsOf(playerId: string, limit: number): Promise<Snapshot[]>;

  /** A finished game, as its room stood when it ended. */
  findGame(gameId: string): Promise<Snapshot | undefined>;

  /** A player's finished games, newest first, starting below `after` if it is given; and their totals. */
  history(playerId: string, limit: number, after?: Room): Promise<History>;

  /** Deletes up to `limit` of the oldest games, of those that ended before a time. Totals stay as they are. */
  pruneGames(endedBefore: number, limit: number): Promise<void>;

  /** Finishes the writes in hand, and lets go of the store. */
  close(): Promise<void>;
}
