import type { SearchPool } from "../computer/search-pool.js";
import type { Follower } from "../live/follower.js";
import type { Change } from "../live/locked-value.js";
import type { RoomHub } from "../live/room-hub.js";
import { advance } from "../model/play.js";
import { allowing } from "../support/refusal.js";
import { humansIn, isComputersTurn, type Room } from "./room.js";

/**
 * Plays the computer's moves that need a search. Any node that sees a room where the computer is to move starts one.
 * The room's version makes the move count once, and if a search is lost, the sweep finds the room again.
 */
export class ComputerTurns {
  readonly #hub: RoomHub;
  readonly #pool: SearchPool;
  readonly #onFault: (error: unknown) => void;
  /** By room code. One search at a time for a room keeps a player who moves and undoes from filling the pool. */
  readonly #searches = new Map<string, Promise<unknown>>();

  constructor(hub: RoomHub, pool: SearchPool, onFault: (error: unknown) => void) {
    this.#hub = hub;
    this.#pool = pool;
    this.#onFault = onFault;
  }

  /** Starts a search, if the computer is to move. It comes out of the share of the room's human, whoever asks. */
  playIfDue(room: Room, asker?: Follower): void {
    if (!isComputersTurn(room) || this.#searches.has(room.code)) return;
    const search = this.#search(room, asker).catch(allowing("unavailable", "room_not_found")).catch(this.#onFault);
    const done = search.then((latest) => {
      this.#searches.delete(room.code);
      if (latest) this.playIfDue(latest, asker);
    });
    this.#searches.set(room.code, done);
  }

  /** Abandons the searches, and finishes saving the moves that were found. */
  async stop(): Promise<void> {
    await this.#pool.close();
    await Promise.all(this.#searches.values());
  }

  /** Returns the room as it then stands. */
  async #search(asked: Room, asker: Follower | undefined): Promise<Room | undefined> {
    const { code, version, engine, game } = asked;
    const [playerId] = humansIn(asked);
    if (!game || !playerId) return undefined;
    const address = asker?.player.id === playerId ? asker.address : undefined;
    const { move } = await this.#pool.run("reply", engine, game.movesJson, { address, playerId });
    const reply: Change<Room> = (room, context) =>
      room.version === version ? advance(room, game.toGame().play(move), context) : room;
    return this.#hub.change(code, reply);
  }
}
