import type { LiveRoom } from "../live/live-room.js";
import type { LiveRooms } from "../live/live-rooms.js";
import type { StoreTime } from "../live/store-time.js";
import type { Peers } from "../store/peers.js";
import { updateStays } from "./outages.js";

/** Records when the players of timed rooms come to this node and leave it, so that its outages count for them alone. */
export class Stays {
  readonly #peers: Peers;
  readonly #rooms: LiveRooms;
  readonly #time: StoreTime;
  /** For each room, the ids of the players who were here at the last write, joined with commas. */
  readonly #recorded = new Map<string, string>();

  constructor(peers: Peers, rooms: LiveRooms, time: StoreTime) {
    this.#peers = peers;
    this.#rooms = rooms;
    this.#time = time;
  }

  /** Records that a player has begun to follow a room. The room's lock must be held. */
  async noteArrival(live: LiveRoom, player: string): Promise<void> {
    if (live.latest?.value.turnSeconds) await this.#record(live, player);
  }

  /** Records any other change in who is here. */
  async update(code: string): Promise<void> {
    if ((this.#recorded.get(code) ?? "") === presentIn(this.#rooms.get(code)).join()) return;
    await this.#rooms.enqueue(code, (live) => this.#record(live));
  }

  async #record(live: LiveRoom, arrived?: string): Promise<void> {
    const { code } = live;
    const { node } = this.#peers;
    const now = this.#time.gameTime();
    const present = presentIn(live);
    // This matches no list of players, so after a failure the next `update` writes again.
    this.#recorded.set(code, "?");
    const own = (await this.#peers.staysIn(code)).filter((stay) => stay.node === node);
    await this.#peers.saveStays(code, updateStays(own, { node, present, arrived }, now));
    if (present.length > 0) this.#recorded.set(code, present.join());
    else this.#recorded.delete(code);
  }
}

function presentIn(live: LiveRoom | undefined): readonly string[] {
  return live?.latest?.value.turnSeconds ? live.presence.players : [];
}
