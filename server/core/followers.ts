import type { ServerMessage } from "@tictactoe/shared/protocol";
import { Serial } from "@tictactoe/shared/serial";
import type { Encoded, Versioned } from "../live/encoded.js";
import type { Broadcast, Follower } from "../live/follower.js";

/** What this node keeps in memory for a room or a tournament that has followers or requests here. It can be rebuilt. */
export abstract class LiveValue<Value extends Versioned> {
  readonly followers = new Set<Follower>();
  /** The value's lock: its tasks run one at a time. */
  readonly queue = new Serial();
  /** The last version that was announced. */
  latest: Encoded<Value> | undefined;
  /** Set while the store may hold something other than `latest`. */
  mustReload = false;

  constructor(readonly code: string) {}

  add(follower: Follower): void {
    this.followers.add(follower);
    follower.following.add(this.code);
  }

  remove(follower: Follower): void {
    this.followers.delete(follower);
    follower.following.delete(this.code);
  }

  /** Adopts what the store holds, even if the store has lost a write, and announces it if it is new. */
  reconcile(stored: Encoded<Value>): void {
    const known = this.latest?.value;
    if (known && hasLostWrite(known, stored.value)) {
      // No connection may see a version go down.
      for (const follower of this.followers) follower.askToReconnect();
      this.#reset();
    }
    this.announce(stored);
  }

  /** If a stored version is newer than the latest, sends it to the followers, but for those that had it as a reply. */
  announce(encoded: Encoded<Value>, answered: readonly Follower[] = []): void {
    const before = this.latest?.value;
    if (before && before.version >= encoded.value.version) return;
    this.latest = encoded;
    this.send(encoded, before, answered);
  }

  /** Pushes a message to every follower. */
  broadcast(message: ServerMessage<"presence" | "closed">): void {
    const broadcast: Broadcast = { type: message.type, code: this.code, text: JSON.stringify(message) };
    for (const follower of this.followers) follower.push(broadcast);
  }

  /** Tells the followers that the value has closed, and removes them. */
  close(reason: string): void {
    this.broadcast({ type: "closed", room: this.code, reason });
    this.#reset();
  }

  /** Sends a new version. Each kind of value decides who hears first, and how soon. */
  protected abstract send(encoded: Encoded<Value>, before: Value | undefined, answered: readonly Follower[]): void;

  #reset(): void {
    for (const follower of this.followers) this.remove(follower);
    this.latest = undefined;
  }
}

function hasLostWrite(known: Versioned, stored: Versioned): boolean {
  return stored.version < known.version || (stored.version === known.version && stored.updatedAt !== known.updatedAt);
}
