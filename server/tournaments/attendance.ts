// Which entrants are there. The value names each one's connection. This node knows of its own connections, and takes
// another node's to last until that node says otherwise, or has gone.

import type { Clocks } from "../clocks/clocks.js";
import type { Follower } from "../core/followers.js";
import type { Hub } from "../core/hub.js";
import { markAway, markBack } from "./changes.js";
import type { ConnectionId, Tournament } from "./tournament.js";

/** This node's connections that a tournament may name. */
export class Attendance {
  readonly #hub: Hub<Tournament>;
  readonly #clocks: Clocks;
  readonly #ids = new WeakMap<Follower, ConnectionId>();
  /** By the second part of their ids. An earlier process with the same node id used other times. */
  readonly #connections = new Map<number, Follower>();

  constructor(hub: Hub<Tournament>, clocks: Clocks) {
    this.#hub = hub;
    this.#clocks = clocks;
  }

  idOf(follower: Follower): ConnectionId {
    const { store, newContext } = this.#hub.services;
    const id = this.#ids.get(follower) ?? [store.peers.node, newContext().now];
    this.#ids.set(follower, id);
    this.#connections.set(id[1], follower);
    return id;
  }

  /** Forgets a connection that has closed. */
  forget(follower: Follower): void {
    this.#connections.delete(this.#ids.get(follower)?.[1] ?? 0);
  }

  /** Marks those whose connections have gone as away, and those who follow here as back. */
  takenIn(tournament: Tournament): Tournament {
    const own = this.#hub.services.store.peers.node;
    let after = markAway(tournament, ([node, since]) => node !== own && this.#clocks.hasGone(node, since));
    // Those whom a node's end has cut off need time to come back, so a Swiss begins its wait again.
    if (after !== tournament && after.settings.waitSeconds) after = { ...after, timer: undefined };
    after = markAway(after, ([node, since]) => node === own && !isThere(this.#connections.get(since)));

    let here: Map<string, Follower> | undefined;
    return markBack(after, (playerId) => {
      here ??= this.#followersOf(tournament.code);
      const follower = here.get(playerId);
      return follower && this.idOf(follower);
    });
  }

  #followersOf(code: string): Map<string, Follower> {
    const followers = [...(this.#hub.live.get(code)?.followers.keys() ?? [])];
    return new Map(followers.filter(isThere).map((follower) => [follower.player.id, follower]));
  }
}

function isThere(follower: Follower | undefined): boolean {
  return follower?.isOpen === true && !follower.isHidden;
}
