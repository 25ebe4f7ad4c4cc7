import type { Room } from "../rooms/room.js";
import type { Row } from "./damage.js";

/** One step of a walk through a store. It may find nothing, and yet not be the last. */
export interface ScanStep {
  /** Codes, or games' ids. */
  readonly names: readonly string[];
  /** Where the next step starts; nothing after the last. */
  readonly next: string | undefined;
}

/** Gives what a finished game becomes, or nothing to delete it. */
export type GameEdit = (game: Room) => Room | undefined;

/** The part of a `RoomStore` that `admin` needs. It goes by what is stored, since an index may have been damaged. */
export interface AdminStore {
  /**
   * Takes one short step through everything of a kind, and names those whose text holds `text`. A whole walk names
   * at least once each one that was there throughout. A `cursor` that no step gave leads to no error.
   */
  scan(kind: Row["kind"], text: string, cursor?: string): Promise<ScanStep>;

  /**
   * Edits a game in which a player has a seat, atomically, or deletes a damaged one that holds their id. The other
   * player's history keeps its order. Returns false if the game does not concern the player.
   */
  eraseFromGame(gameId: string, playerId: string, edit: GameEdit): Promise<boolean>;

  /** Deletes a player's totals and indexes, and whatever was set aside that holds their id. Returns how many went. */
  eraseRecords(playerId: string): Promise<number>;

  /** Clears deleted data off the disk, as far as a running server can. Returns a sentence about any that may remain. */
  clearDeleted(): Promise<string | undefined>;
}
