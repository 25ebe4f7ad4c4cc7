// Connections, as the rest of the server sees them, and what each of them follows.

import type { ParsedRequest, Request, ServerMessage } from "@tictactoe/shared/protocol";
import { Serial } from "@tictactoe/shared/serial";
import type { Versioned } from "../store/store.js";
import type { Clock } from "../support/clock.js";

/** A player, as a connection has identified them. */
export interface Identity {
  readonly id: string;
  readonly name: string;
}

/** A connection. */
export interface Follower {
  readonly player: Identity;
  /** The key of its address, which work is shared out by. */
  readonly address: string;
  /** False once its socket is closing, though it may still have requests in progress. */
  readonly isOpen: boolean;
  /** True while it says that its player cannot see it. It still hears everything, but its player counts as away. */
  readonly isHidden: boolean;
  /** The codes of the rooms and tournaments that it follows. `Live` keeps this up to date. */
  readonly following: Set<string>;
  /** Answers its current request, whose id it adds to the message. If the answer is a room or a tournament, `code` names that. */
  reply(message: ServerMessage, code?: string): void;
  push(broadcast: Broadcast): void;
  /** Closes its socket with a code that tells the client to connect again. */
  askToReconnect(): void;
}

/** A connection whose request is being handled. */
export interface Caller extends Follower {
  player: Identity;
  isHidden: boolean;
  /** False after `hello` or after taking a seat or a part in a tournament: from then on the player cannot change. */
  mayGreet: boolean;
  readonly quotas: Quotas;
}

/** A connection's limits. Each check throws `rate_limited`. */
export interface Quotas {
  /** Refuses to follow one room or tournament too many. With no code, it is a new one. */
  checkFollowing(code: string | undefined): void;
  /** Counts a new room or tournament, and its first game, or the parts of those that are given. */
  countNewRoom(rooms?: number, games?: number): void;
  countGame(): void;
}

/** A table of functions, each of which carries out one type of request and replies to it, or rejects. */
export type Handlers<Type extends Request["type"], Context> = {
  readonly [Each in Type]: (request: ParsedRequest<Each>, caller: Caller, context: Context) => Promise<unknown>;
};

/** A message for all the followers of a value. It makes any earlier one of its type, for that code, out of date. */
export interface Broadcast {
  readonly type: ServerMessage["type"];
  readonly code: string;
  readonly text: string;
  /** The text as a WebSocket frame. The first follower to send it builds it, and the rest reuse it. */
  frame?: Uint8Array;
  /** Set for a version, so that a follower who sends it late can give the time that is then left. */
  readonly encodeAgain?: () => string;
}

/** How one kind of value reaches its followers. */
export interface Delivery<Value extends Versioned> {
  /** The value as clients see it now. */
  message(value: Value): ServerMessage;
  /** Picks the players who hear of a version first, and with no pause. */
  hearsAtOnce(before: Value | undefined, after: Value): (playerId: string) => boolean;
  /** The least time between two pushes to everybody else. They may skip versions, but always end on the last. */
  readonly pushPauseMs: number;
  onFollowers?(live: Live<Value>): void;
  onVersion?(live: Live<Value>, before: Value | undefined, after: Value): void;
}

/** What this node keeps in memory for a value that has followers or requests here. It can be rebuilt from the store. */
export class Live<Value extends Versioned> {
  /** Each with the last version that it was sent, and whether it asked to count as a spectator whatever its seat. */
  readonly followers = new Map<Follower, { sent: number; readonly isSpectating: boolean }>();
  /** The value's lock: its tasks run one at a time. */
  readonly queue = new Serial();
  /** The last version that was announced. */
  latest: Value | undefined;
  /** Set while its first version is being saved: the connection that will then follow it. */
  creator: Follower | undefined;
  /** Set while the store may hold something other than `latest`. */
  mustReload = false;
  readonly #delivery: Delivery<Value>;
  readonly #clock: Clock;
  /** Set during the pause that follows a push to everybody. */
  #cancelPause: (() => void) | undefined;

  constructor(
    readonly code: string,
    delivery: Delivery<Value>,
    clock: Clock,
  ) {
    this.#delivery = delivery;
    this.#clock = clock;
  }

  /** Adds a follower that has just been sent the latest version, or changes whether it is spectating. */
  add(follower: Follower, isSpectating = false): void {
    this.followers.set(follower, { sent: this.latest?.version ?? 0, isSpectating });
    follower.following.add(this.code);
    this.#delivery.onFollowers?.(this);
  }

  remove(follower: Follower): void {
    if (!this.followers.delete(follower)) return;
    follower.following.delete(this.code);
    if (this.followers.size === 0) this.#endPause();
    this.#delivery.onFollowers?.(this);
  }

  /** Gives a stored value to the askers as their reply. If it is a new version, everybody else is then sent it. */
  announce(value: Value, askers: readonly Follower[] = []): void {
    for (const asker of askers) {
      asker.reply(this.#delivery.message(value), this.code);
      const following = this.followers.get(asker);
      if (following) following.sent = value.version;
    }
    const before = this.latest;
    if (before && before.version >= value.version) return;
    this.latest = value;
    this.#delivery.onVersion?.(this, before, value);
    const broadcast = this.#pushTo(this.#delivery.hearsAtOnce(before, value));
    if (!this.#cancelPause) this.#pushToAll(broadcast);
  }

  /** Announces what was loaded. If the store has lost a write, the followers start again: none may see a version go down. */
  reconcile(stored: Value): void {
    const { version = 0, updatedAt } = this.latest ?? {};
    if (stored.version < version || (stored.version === version && stored.updatedAt !== updatedAt)) {
      for (const follower of this.followers.keys()) follower.askToReconnect();
      this.#reset();
    }
    this.announce(stored);
    this.mustReload = false;
  }

  /** Pushes a message to every follower. */
  broadcast(message: ServerMessage<"presence" | "closed">): void {
    const broadcast: Broadcast = { type: message.type, code: this.code, text: JSON.stringify(message) };
    for (const follower of this.followers.keys()) follower.push(broadcast);
  }

  /** Tells the followers that the value has closed, and removes them. */
  close(reason: string): void {
    this.broadcast({ type: "closed", room: this.code, reason });
    this.#reset();
  }

  #pushToAll(encoded?: Broadcast): void {
    const { pushPauseMs } = this.#delivery;
    this.#endPause();
    const broadcast = this.#pushTo(() => true, encoded);
    if (broadcast && pushPauseMs > 0) this.#cancelPause = this.#clock.after(pushPauseMs, () => this.#pushToAll());
  }

  /** Sends the latest version to those of the chosen players who lack it. Returns its broadcast, once there is one. */
  #pushTo(isChosen: (playerId: string) => boolean, encoded?: Broadcast): Broadcast | undefined {
    const { latest } = this;
    let broadcast = encoded;
    for (const [follower, following] of this.followers) {
      if (!latest || following.sent >= latest.version || !isChosen(follower.player.id)) continue;
      broadcast ??= this.#broadcastOf(latest);
      following.sent = latest.version;
      follower.push(broadcast);
    }
    return broadcast;
  }

  #broadcastOf(value: Value): Broadcast {
    const message = this.#delivery.message(value);
    const encodeAgain = (): string => JSON.stringify(this.#delivery.message(value));
    return { type: message.type, code: this.code, text: JSON.stringify(message), encodeAgain };
  }

  #endPause(): void {
    this.#cancelPause?.();
    this.#cancelPause = undefined;
  }

  #reset(): void {
    for (const follower of this.followers.keys()) this.remove(follower);
    this.latest = undefined;
  }
}
