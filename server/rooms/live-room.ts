import type { ServerMessage } from "@tictactoe/shared/protocol";
import { Serial } from "@tictactoe/shared/serial";
import type { Crowd } from "../store/peers.js";
import { type Identity, type Room, symbolsOf } from "./room.js";
import type { Snapshot } from "./snapshot.js";

/** News of a room, encoded once for all its followers. Each makes the last of its type out of date. */
export interface News {
  readonly type: "room" | "presence" | "closed";
  readonly code: string;
  readonly text: string;
  /** The text as it goes on the wire, which the first follower to send it leaves for the rest. */
  frame?: Uint8Array;
  /** For a `room` that is sent late, when the time on its clock will be another. */
  readonly snapshot?: Snapshot;
}

/** A connection, as the rooms see it. */
export interface Follower {
  readonly player: Identity;
  /** False once its socket is closing, though requests of its may still be in hand. */
  readonly isOpen: boolean;
  /** The codes of the rooms that it follows. `LiveRoom` keeps this. */
  readonly following: Set<string>;
  /** Answers the request in hand with a room. */
  replyWithRoom(snapshot: Snapshot): void;
  push(news: News): void;
  /** Closes it at once, so that it connects again and believes what it is then sent. */
  dismiss(): void;
}

/** What this node holds for a room that has followers or requests here. Losing it loses nothing. */
export class LiveRoom {
  readonly followers = new Set<Follower>();
  readonly queue = new Serial();
  /** The last version that the followers were sent. */
  latest: Snapshot | undefined;
  /** Set while the store may hold something other than `latest`. */
  mustReload = false;
  readonly #presence: { touch(code: string): void };

  constructor(
    readonly code: string,
    presence: { touch(code: string): void },
  ) {
    this.#presence = presence;
  }

  /** Who follows the room on this node. */
  get crowd(): Crowd {
    const room = this.latest?.room;
    const seated = [...this.followers]
      .map(({ player }) => player.id)
      .filter((id) => room && symbolsOf(room, id).length > 0);
    return { players: [...new Set(seated)], spectators: this.followers.size - seated.length };
  }

  add(follower: Follower): void {
    this.followers.add(follower);
    follower.following.add(this.code);
    this.#presence.touch(this.code);
  }

  remove(follower: Follower): void {
    follower.following.delete(this.code);
    if (this.followers.delete(follower)) this.#presence.touch(this.code);
  }

  /** Takes what the store holds as the truth, even if the store has lost something, and passes on any news. */
  reconcile(stored: Snapshot): void {
    const known = this.latest?.room;
    if (known && hasGoneBack(known, stored.room)) {
      // No connection may see a version go down.
      for (const follower of this.followers) follower.dismiss();
      this.#forget();
    }
    this.announce(stored);
  }

  /** Takes a stored version as the latest and, if it is news, pushes it: to players first, and not to `except`. */
  announce(snapshot: Snapshot, except?: Follower): void {
    const { room } = snapshot;
    const before = this.latest?.room;
    if (before && before.version >= room.version) return;
    this.latest = snapshot;
    if (before && (before.seats.X?.id !== room.seats.X?.id || !before.game)) this.#presence.touch(this.code);
    if (this.followers.size === (except && this.followers.has(except) ? 1 : 0)) return;

    const news: News = { type: "room", code: this.code, text: snapshot.toMessage(), snapshot };
    const spectators: Follower[] = [];
    for (const follower of this.followers) {
      if (follower === except) continue;
      if (symbolsOf(room, follower.player.id).length > 0) follower.push(news);
      else spectators.push(follower);
    }
    for (const spectator of spectators) spectator.push(news);
  }

  /** Pushes a message to every follower. */
  tell(message: ServerMessage<"presence" | "closed">): void {
    const news: News = { type: message.type, code: this.code, text: JSON.stringify(message) };
    for (const follower of this.followers) follower.push(news);
  }

  /** Tells the followers that the room is no more, and lets them go. */
  close(reason: string): void {
    this.tell({ type: "closed", room: this.code, reason });
    this.#forget();
  }

  #forget(): void {
    for (const follower of this.followers) this.remove(follower);
    this.latest = undefined;
  }
}

function hasGoneBack(known: Room, stored: Room): boolean {
  return stored.version < known.version || (stored.version === known.version && stored.updatedAt !== known.updatedAt);
}
