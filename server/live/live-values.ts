import type { LiveValue } from "../core/followers.js";
import type { Peers } from "../store/peers.js";
import type { Versioned } from "./encoded.js";
import type { Follower } from "./follower.js";

/** The values of one kind that this node has in memory. Each is dropped as soon as it has no follower and no task. */
export class LiveValues<Live extends LiveValue<Versioned>> {
  readonly #values = new Map<string, Live>();
  readonly #peers: Peers;
  readonly #create: (code: string) => Live;

  constructor(peers: Peers, create: (code: string) => Live) {
    this.#peers = peers;
    this.#create = create;
  }

  get size(): number {
    return this.#values.size;
  }

  get(code: string): Live | undefined {
    return this.#values.get(code);
  }

  all(): IterableIterator<Live> {
    return this.#values.values();
  }

  /** Runs a task when the value's earlier ones are done. */
  enqueue<Result>(code: string, task: (live: Live) => Promise<Result>): Promise<Result> {
    const live = this.#values.get(code) ?? this.#add(code);
    return live.queue.run(
      () => task(live),
      () => this.#dropIfUnused(live),
    );
  }

  /** Takes a follower out of all the values of this kind, at once, and returns them. */
  unfollowAll(follower: Follower): Live[] {
    const followed = [...follower.following].flatMap((code) => this.#values.get(code) ?? []);
    for (const live of followed) {
      live.remove(follower);
      this.#dropIfUnused(live);
    }
    return followed;
  }

  #add(code: string): Live {
    const live = this.#create(code);
    this.#values.set(code, live);
    return live;
  }

  #dropIfUnused(live: Live): void {
    if (live.followers.size > 0 || !live.queue.isIdle || this.#values.get(live.code) !== live) return;
    this.#values.delete(live.code);
    this.#peers.unsubscribe(live.code);
  }
}
