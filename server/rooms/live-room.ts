import type { ServerMessage } from "@tictactoe/shared/protocol";
import { Serial } from "@tictactoe/shared/serial";
import { type Identity, symbolsOf } from "./room.js";
import type { Snapshot } from "./snapshot.js";

/** A connection, as the rooms see it. */
export interface Follower {
  readonly player: Identity;
  /** The codes of the rooms that it follows. `LiveRoom` keeps this. */
  readonly following: Set<string>;
  /** Answers the request in hand with a room. */
  replyWithRoom(snapshot: Snapshot): void;
  /** Sends news of a room: a `room` message, encoded once for all followers. */
  pushRoom(code: string, frame: Uint8Array): void;
  /** Sends any other news. */
  push(message: ServerMessage<"closed">): void;
}

/** What this node holds for a room that has followers or requests here. Losing it loses nothing. */
export class LiveRoom {
  readonly followers = new Set<Follower>();
  readonly queue = new Serial();
  /** The last version that the followers were sent. */
  latest: Snapshot | undefined;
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

  /** Takes a stored version as the latest and, if it is news, pushes it: to players first, and not to `except`. */
  announce(snapshot: Snapshot, except?: Follower): void {
    if (this.latest && this.latest.room.version >= snapshot.room.version) return;
    this.latest = snapshot;
    let frame: Uint8Array | undefined;
    const spectators: Follower[] = [];
    for (const follower of this.followers) {
      if (follower === except) continue;
      frame ??= Buffer.from(snapshot.toMessage());
      if (symbolsOf(snapshot.room, follower.player.id).length > 0) follower.pushRoom(this.code, frame);
      else spectators.push(follower);
    }
    if (frame) for (const spectator of spectators) spectator.pushRoom(this.code, frame);
  }
}
