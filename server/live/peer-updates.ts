import type { Clock } from "../clock.js";
import type { Room } from "../model/room.js";
import { allowing } from "../refusal.js";
import type { PeerListener } from "../store/peers.js";
import { EncodedRoom } from "./encoded-room.js";
import type { Hub } from "./hub.js";
import type { LiveRoom } from "./live-room.js";
import type { LiveRooms } from "./live-rooms.js";

/** Passes what other nodes do to this node's followers. Each update waits for its room's lock. */
export class PeerUpdates implements PeerListener {
  readonly #hub: Hub;
  readonly #rooms: LiveRooms;
  readonly #clock: Clock;
  readonly #onFault: (error: unknown) => void;
  #isBehind = false;

  constructor(hub: Hub, rooms: LiveRooms, clock: Clock, onFault: (error: unknown) => void) {
    this.#hub = hub;
    this.#rooms = rooms;
    this.#clock = clock;
    this.#onFault = onFault;
  }

  changed(code: string, version: number, decode: () => Room): void {
    this.#ifLive(code, (live) => {
      if (live.latest && live.latest.room.version < version) live.announce(new EncodedRoom(decode(), this.#clock));
    });
  }

  closed(code: string, reason: string): void {
    this.#ifLive(code, (live) => live.close(reason));
  }

  presenceChanged(code: string): void {
    this.#rooms.notePresenceChange(code);
  }

  nodesChanged(): void {
    for (const { code } of this.#rooms.all()) this.presenceChanged(code);
  }

  missed(): void {
    this.#isBehind = true;
    for (const live of this.#rooms.all()) live.mustReload = true;
  }

  /** Reloads every followed room, if updates were missed. After a failure, the next call tries again. */
  async catchUp(): Promise<void> {
    if (!this.#isBehind) return;
    this.#isBehind = false;
    try {
      const reload = ({ code }: LiveRoom) => this.#hub.read(code).catch(allowing("room_not_found"));
      await Promise.all([...this.#rooms.all()].map(reload));
    } catch (error) {
      this.#isBehind = true;
      throw error;
    }
    this.nodesChanged();
  }

  #ifLive(code: string, task: (live: LiveRoom) => void): void {
    if (this.#rooms.get(code)) this.#rooms.enqueue(code, async (live) => task(live)).catch(this.#onFault);
  }
}
