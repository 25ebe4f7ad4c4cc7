import { inBatches } from "../batches.js";
import type { Activity } from "../model/activity.js";
import type { Room } from "../model/room.js";
import { allowing } from "../refusal.js";
import type { PeerListener } from "../store/peers.js";
import { EncodedRoom } from "./encoded-room.js";
import type { Hub } from "./hub.js";
import type { LiveRoom } from "./live-room.js";
import type { LiveRooms } from "./live-rooms.js";
import type { StoreTime } from "./store-time.js";

/** Passes what other nodes do to this node's followers. Each update waits for its room's lock. */
export class PeerUpdates implements PeerListener {
  readonly #hub: Hub;
  readonly #rooms: LiveRooms;
  readonly #time: StoreTime;
  readonly #onFault: (error: unknown) => void;
  #hasMissed = false;
  #isCatchingUp = false;

  constructor(hub: Hub, rooms: LiveRooms, time: StoreTime, onFault: (error: unknown) => void) {
    this.#hub = hub;
    this.#rooms = rooms;
    this.#time = time;
    this.#onFault = onFault;
  }

  /** Whether some followers may not have the latest version of their room. */
  get isBehind(): boolean {
    return this.#hasMissed || this.#isCatchingUp;
  }

  changed(code: string, version: number, decode: () => Room | undefined): void {
    this.#ifLive(code, (live) => {
      const room = live.latest && live.latest.room.version < version ? decode() : undefined;
      if (room) live.announce(new EncodedRoom(room, this.#time));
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
    this.#hasMissed = true;
    for (const live of this.#rooms.all()) live.mustReload = true;
  }

  activity(): Activity {
    return this.#rooms.activity.read();
  }

  /** Reloads every followed room, if updates were missed. After a failure, the next call tries again. */
  async catchUp(): Promise<void> {
    if (!this.#hasMissed) return;
    this.#hasMissed = false;
    this.#isCatchingUp = true;
    try {
      const reload = async ({ code }: LiveRoom): Promise<void> => {
        if (this.#rooms.get(code)) await this.#hub.read(code).catch(allowing("room_not_found"));
      };
      await inBatches([...this.#rooms.all()], reload);
    } catch (error) {
      this.#hasMissed = true;
      throw error;
    } finally {
      this.#isCatchingUp = false;
    }
    this.nodesChanged();
  }

  #ifLive(code: string, task: (live: LiveRoom) => void): void {
    if (this.#rooms.get(code)) this.#rooms.enqueue(code, async (live) => task(live)).catch(this.#onFault);
  }
}
