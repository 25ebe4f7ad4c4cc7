import type { SearchPool } from "../computer/search-pool.js";
import type { Follower } from "../core/followers.js";
import type { Hub } from "../core/hub.js";
import { allowing } from "../support/errors.js";
import { advance, gameIn } from "./changes.js";
import { engineFor, humansIn, isComputersTurn, isStarted, type Room } from "./room.js";

/**
 * Plays the computer's moves that need a search. Any node that sees a room where the computer is to move starts one.
 * The room's version makes the move count once, and if a search is lost, the sweep finds the room again.
 */
export class ComputerTurns {
  readonly #hub: Hub<Room>;
  readonly #pool: SearchPool;
  /** By room code. One search at a time for a room keeps a player who moves and undoes from filling the pool. */
  readonly #searches = new Map<string, Promise<unknown>>();

  constructor(hub: Hub<Room>, pool: SearchPool) {
    this.#hub = hub;
    this.#pool = pool;
  }

  /** Starts a search, if the computer is to move. It comes out of the share of the room's human, whoever asks. */
  playIfDue(room: Room, asker?: Follower): void {
    if (!isComputersTurn(room) || this.#searches.has(room.code)) return;
    const search = this.#search(room, asker).catch(allowing("unavailable", "room_not_found"));
    const done = search.catch(this.#hub.services.onFault).then((latest) => {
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
    const [playerId] = humansIn(asked);
    if (!isStarted(asked) || !playerId) return undefined;
    const address = asker?.player.id === playerId ? asker.address : undefined;
    const level = asked.players.X?.level ?? asked.players.O?.level;
    const move = await this.#pool.run("reply", engineFor(asked.rules), asked.game.moves, { address, playerId }, level);
    return this.#hub.change(asked.code, (room, context) =>
      room.version === asked.version ? advance(asked, gameIn(asked).play(move), context) : room,
    );
  }
}
