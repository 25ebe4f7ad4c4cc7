import type { SearchPool } from "../computer/search-pool.js";
import { allowing } from "../refusal.js";
import type { Change, Hub } from "./hub.js";
import { advance } from "./play.js";
import { isComputersTurn, type Room } from "./room.js";

/**
 * Plays the computer's moves that need a search. Its turn is state and not a callback: whoever sees it starts
 * thinking, the version makes the move count once, and after any failure the sweep sees it again.
 */
export class ComputerTurns {
  readonly #hub: Hub;
  readonly #pool: SearchPool;
  readonly #onFault: (error: unknown) => void;
  /** By room code. One search at a time for a room keeps a player who moves and undoes from filling the pool. */
  readonly #thinking = new Map<string, Promise<unknown>>();

  constructor(hub: Hub, pool: SearchPool, onFault: (error: unknown) => void) {
    this.#hub = hub;
    this.#pool = pool;
    this.#onFault = onFault;
  }

  /** Starts a search, if the computer is to move. */
  notice(room: Room): void {
    if (!isComputersTurn(room) || this.#thinking.has(room.code)) return;
    const thought = this.#think(room).catch(allowing("unavailable", "room_not_found")).catch(this.#onFault);
    const done = thought.then((latest) => {
      this.#thinking.delete(room.code);
      if (latest) this.notice(latest);
    });
    this.#thinking.set(room.code, done);
  }

  /** Abandons the searches, and finishes saving the moves that were found. */
  async stop(): Promise<void> {
    await this.#pool.close();
    await Promise.all(this.#thinking.values());
  }

  /** Returns the room as it then stands. */
  async #think({ code, version, game }: Room): Promise<Room | undefined> {
    if (!game) return undefined;
    const { move } = await this.#pool.run("reply", game);
    const reply: Change = (room, moment) => (room.version === version ? advance(room, game.play(move), moment) : room);
    return this.#hub.visit(code, (live) => this.#hub.apply(live, reply));
  }
}
