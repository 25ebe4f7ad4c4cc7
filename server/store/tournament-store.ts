import type { Room } from "../rooms/room.js";
import type { Tournament } from "../tournaments/tournament.js";
import type { TournamentRemoval, TournamentWrite } from "../tournaments/write.js";
import type { Queue } from "./room-store.js";

/** The part of a `RoomStore` that keeps tournaments. It fails, and treats damage, as the rest does. */
export interface TournamentStore {
  load(code: string): Promise<Tournament | undefined>;

  /**
   * Stores a tournament's next version and its new rooms, atomically and durably. Returns false, with nothing written,
   * if the stored version is not the one before, or if a room's code or the tournament's claim is taken.
   */
  save(write: TournamentWrite): Promise<boolean>;

  /** Deletes a tournament. Its games stay. Returns false if the stored version is another. */
  remove(removal: TournamentRemoval): Promise<boolean>;

  /** The codes of tournaments whose time in a queue has come. They have queues of their own, and all are in `expiry`. */
  due(queue: Queue, now: number, limit: number): Promise<string[]>;

  /** Sets a tournament's time in a queue, unless it has changed. With no time, it leaves the clock queue. */
  reschedule(queue: Queue, tournament: Tournament, time: number | undefined): Promise<void>;

  /** The code of the tournament that holds a claim. */
  findClaim(claim: string): Promise<string | undefined>;

  /** A tournament's finished games, newest first, starting below `after` if it is given. */
  games(code: string, limit: number, after?: Room): Promise<Room[]>;
}
