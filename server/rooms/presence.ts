import { SYMBOLS } from "@tictactoe/shared/rules";
import type { Stays } from "../clocks/stays.js";
import type { Follower } from "../live/follower.js";
import type { LiveRoom } from "../live/live-room.js";
import type { LiveRooms } from "../live/live-rooms.js";
import type { Activity } from "../model/activity.js";
import type { NodePresence, Peers } from "../store/peers.js";
import { inBatches } from "../support/batches.js";

const NOBODY: NodePresence = { players: [], spectators: 0 };

/** Who is following each room, on any node. It stays out of the room's value, or every arrival would cost a write. */
export class Presence {
  readonly #peers: Peers;
  readonly #rooms: LiveRooms;
  readonly #stays: Stays;

  constructor(peers: Peers, rooms: LiveRooms, stays: Stays) {
    this.#peers = peers;
    this.#rooms = rooms;
    this.#stays = stays;
  }

  /** Tells the other nodes at once that a player is here. Otherwise they would take the player to be away. */
  async addPlayer(live: LiveRoom, playerId: string): Promise<void> {
    const { players, spectators } = live.presence;
    this.#rooms.notePresenceChange(live.code);
    await this.#peers.sharePresence(live.code, { players: [...new Set([...players, playerId])], spectators });
  }

  /** Notes that a follower has said who it is, which may turn a spectator into a player. */
  noteIdentity(follower: Follower): void {
    for (const code of follower.following) {
      const live = this.#rooms.get(code);
      if (live) this.#rooms.presenceChanged(live);
    }
  }

  /** Whether any connection of a seated player's follows the room. */
  async isConnected(code: string, playerId: string): Promise<boolean> {
    return (await this.inRoom(code)).players.includes(playerId);
  }

  /** Who follows a room, on all nodes together. */
  async inRoom(code: string): Promise<NodePresence> {
    const own = this.#rooms.get(code)?.presence ?? NOBODY;
    const nodes = [own, ...(await this.#peers.sharePresence(code, own))];
    const spectators = nodes.reduce((sum, node) => sum + node.spectators, 0);
    return { players: nodes.flatMap((node) => node.players), spectators };
  }

  /** What the players who are connected are doing, on each node. */
  async activity(): Promise<Activity[]> {
    const others = await this.#peers.othersActivity();
    return [this.#rooms.activity.read(), ...others];
  }

  /** Sends one `presence` message for each room where anybody has come or gone since the last call. */
  async announce(): Promise<void> {
    this.#rooms.activity.update();
    const left = new Set(this.#rooms.takePresenceChanges());
    try {
      await inBatches([...left], (code) => this.#announce(code).then(() => left.delete(code)));
    } finally {
      for (const code of left) this.#rooms.notePresenceChange(code);
    }
  }

  async #announce(code: string): Promise<void> {
    await this.#stays.update(code);
    const { players, spectators } = await this.inRoom(code);
    const live = this.#rooms.get(code);
    const seats = live?.latest?.value.seats;
    if (!seats) return;
    const connected = SYMBOLS.filter((symbol) => {
      const id = seats[symbol]?.id;
      return id === null || (id && players.includes(id));
    });
    live.broadcast({ type: "presence", room: code, connected, spectators });
  }
}
