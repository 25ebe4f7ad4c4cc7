import { ActivityIndex } from "../rooms/activity.js";
import type { Peers } from "../store/peers.js";
import { LiveRoom, type LiveRoomListener } from "./live-room.js";
import { LiveValues } from "./live-values.js";

/** The rooms that this node has in memory, with what has changed in who follows them. */
export class LiveRooms extends LiveValues<LiveRoom> implements LiveRoomListener {
  readonly activity = new ActivityIndex();
  #presenceChanges = new Set<string>();

  constructor(peers: Peers) {
    super(peers, (code) => new LiveRoom(code, this));
  }

  /** Notes that a room's followers are due a `presence` message. */
  notePresenceChange(code: string): void {
    this.#presenceChanges.add(code);
  }

  presenceChanged(live: LiveRoom): void {
    this.notePresenceChange(live.code);
    this.activity.noteChange(live);
  }

  gameStartedOrEnded(live: LiveRoom): void {
    this.activity.noteChange(live);
  }

  /** The codes that have been noted since the last call. */
  takePresenceChanges(): string[] {
    const codes = [...this.#presenceChanges];
    this.#presenceChanges = new Set();
    return codes;
  }
}
