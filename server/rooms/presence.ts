import type { LiveRoom } from "./live-room.js";
import { SYMBOLS, symbolsOf } from "./room.js";

/** Who is following each room. It stays out of the room's value, or every arrival would cost a write. */
export class Presence {
  readonly #changed = new Set<LiveRoom>();

  /** Notes that the room's followers are due a `presence` message. */
  touch(live: LiveRoom): void {
    this.#changed.add(live);
  }

  /** Whether any connection of a player's follows the room. */
  async isConnected(live: LiveRoom, playerId: string): Promise<boolean> {
    return [...live.followers].some((follower) => follower.player.id === playerId);
  }

  /** Tells the followers of each touched room who is there. However many came and went, that is one message. */
  async announce(): Promise<void> {
    for (const live of this.#changed) {
      this.#changed.delete(live);
      const room = live.latest?.room;
      if (!room) continue;
      const seated = [...live.followers].filter(({ player }) => symbolsOf(room, player.id).length > 0);
      const connected = SYMBOLS.filter((symbol) => {
        const seat = room.seats[symbol];
        return seat && (seat.id === null || seated.some(({ player }) => player.id === seat.id));
      });
      live.tell({ type: "presence", room: live.code, connected, spectators: live.followers.size - seated.length });
    }
  }
}
