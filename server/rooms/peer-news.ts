import { allowing } from "../refusal.js";
import type { PeerListener } from "../store/peers.js";
import { type Hub, unchanged } from "./hub.js";
import type { LiveRoom } from "./live-room.js";
import type { Snapshot } from "./snapshot.js";

/** Passes what other nodes do to this node's followers. News takes its turn with the room's requests. */
export class PeerNews implements PeerListener {
  readonly #hub: Hub;
  readonly #onFault: (error: unknown) => void;
  #isBehind = false;

  constructor(hub: Hub, onFault: (error: unknown) => void) {
    this.#hub = hub;
    this.#onFault = onFault;
  }

  changed(code: string, version: number, read: () => Snapshot): void {
    this.#inTurn(code, (live) => {
      if (live.latest && live.latest.room.version < version) live.announce(read());
    });
  }

  closed(code: string, reason: string): void {
    this.#inTurn(code, (live) => live.close(reason));
  }

  crowdChanged(code: string): void {
    this.#hub.presence.touch(code);
  }

  nodesChanged(): void {
    for (const code of this.#hub.live.keys()) this.crowdChanged(code);
  }

  missed(): void {
    this.#isBehind = true;
    for (const live of this.#hub.live.values()) live.mustReload = true;
  }

  /** Reloads every followed room, if news was missed. After a failure, the next call tries again. */
  async catchUp(): Promise<void> {
    if (!this.#isBehind) return;
    this.#isBehind = false;
    const hub = this.#hub;
    try {
      const reload = (code: string) => hub.visit(code, (live) => hub.apply(live, unchanged));
      await Promise.all([...hub.live.keys()].map((code) => reload(code).catch(allowing("room_not_found"))));
    } catch (error) {
      this.#isBehind = true;
      throw error;
    }
    this.nodesChanged();
  }

  #inTurn(code: string, task: (live: LiveRoom) => void): void {
    if (this.#hub.live.has(code)) this.#hub.visit(code, async (live) => task(live)).catch(this.#onFault);
  }
}
