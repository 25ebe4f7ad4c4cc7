import type { Crowd, Peers } from "../store/peers.js";
import type { LiveRoom } from "./live-room.js";
import { SYMBOLS } from "./room.js";

const NOBODY: Crowd = { players: [], spectators: 0 };

/** Who is following each room, on any node. It stays out of the room's value, or every arrival would cost a write. */
export class Presence {
  readonly #peers: Peers;
  readonly #live: ReadonlyMap<string, LiveRoom>;
  #changed = new Set<string>();

  constructor(peers: Peers, live: ReadonlyMap<string, LiveRoom>) {
    this.#peers = peers;
    this.#live = live;
  }

  /** Notes that the room's followers are due a `presence` message. */
  touch(code: string): void {
    this.#changed.add(code);
  }

  /** Tells the other nodes at once of a player whom they might otherwise take to be away. */
  async vouchFor(live: LiveRoom, playerId: string): Promise<void> {
    const { players, spectators } = live.crowd;
    this.touch(live.code);
    await this.#peers.shareCrowd(live.code, { players: [...new Set([...players, playerId])], spectators });
  }

  /** Whether any connection of a seated player's follows the room. */
  async isConnected(code: string, playerId: string): Promise<boolean> {
    return (await this.#crowds(code)).some(({ players }) => players.includes(playerId));
  }

  /** Tells the followers of each touched room who is there. However many came and went, that is one message. */
  async announce(): Promise<void> {
    const codes = [...this.#changed];
    this.#changed = new Set();
    await Promise.all(codes.map((code) => this.#announce(code)));
  }

  async #announce(code: string): Promise<void> {
    const crowds = await this.#crowds(code).catch((error) => {
      this.touch(code);
      throw error;
    });
    const live = this.#live.get(code);
    const seats = live?.latest?.room.seats;
    if (!seats) return;
    const connected = SYMBOLS.filter((symbol) => {
      const id = seats[symbol]?.id;
      return id === null || (id && crowds.some(({ players }) => players.includes(id)));
    });
    live.tell({
      type: "presence",
      room: code,
      connected,
      spectators: crowds.reduce((sum, crowd) => sum + crowd.spectators, 0),
    });
  }

  async #crowds(code: string): Promise<Crowd[]> {
    const own = this.#live.get(code)?.crowd ?? NOBODY;
    return [own, ...(await this.#peers.shareCrowd(code, own))];
  }
}
