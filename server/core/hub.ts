import type { Encoded, Versioned } from "../live/encoded.js";
import type { Follower } from "../live/follower.js";
import type { LiveValues } from "../live/live-values.js";
import { type Change, type LockedValue, unchanged } from "../live/locked-value.js";
import { NewerValue, unlessNewer } from "../store/stored-fields.js";
import { BATCH, forAll, inBatches } from "../support/batches.js";
import { allowing, type Refusal } from "../support/refusal.js";
import type { LiveValue } from "./followers.js";

const unlessGone = allowing("room_not_found", "tournament_not_found");

/**
 * The only way to change a value of one kind: there is a hub for rooms, and one for tournaments. On one node, a value
 * has one task at a time; between nodes, the version decides.
 */
export abstract class Hub<
  Value extends Versioned,
  Live extends LiveValue<Value> = LiveValue<Value>,
  Locked extends LockedValue<Value> = LockedValue<Value>,
> {
  /** The codes of values that a later version wrote. They stay due, for the nodes that can read them. */
  readonly #newer = new Set<string>();

  constructor(readonly values: LiveValues<Live>) {}

  /** The value as the store holds it. */
  read(code: string): Promise<Value> {
    return this.change(code, unchanged);
  }

  /** Applies a change, and returns the value as it is then stored. If there is an asker, that is its reply. */
  change(code: string, change: Change<Value>, asker?: Follower): Promise<Value> {
    return this.withLock(code, (locked) => locked.change(change, asker));
  }

  /** Runs several steps with nothing else on this node touching the value between them. */
  withLock<Result>(code: string, task: (locked: Locked) => Promise<Result>): Promise<Result> {
    const refusal = this.values.get(code) ? undefined : this.refusalOf(code);
    return refusal ? Promise.reject(refusal) : this.#lock(code, task);
  }

  /** A batch of the codes that `due` gives, less those that this version has found that it cannot read. */
  async dueBatch(due: (limit: number) => Promise<string[]>): Promise<string[]> {
    return (await due(BATCH + this.#newer.size)).filter((code) => !this.#newer.has(code)).slice(0, BATCH);
  }

  /** Like `withLock`, for codes that the store gave. They are loaded whatever their form, so that a damaged one is set aside. */
  withEachLock(codes: readonly string[], task: (locked: Locked) => Promise<void>): Promise<void> {
    return forAll(codes, (code) =>
      this.#lock(code, task).catch((error) =>
        error instanceof NewerValue ? this.#newer.add(code) : unlessGone(error),
      ),
    );
  }

  /** Announces a version that another node has saved. `decode` is called only if that version is new here. */
  adopt(code: string, version: number, decode: () => Value | undefined): Promise<void> | undefined {
    return this.#ifLive(code, (live) => {
      const value = live.latest && live.latest.value.version < version ? decode() : undefined;
      if (value) live.announce(this.encode(value));
    });
  }

  /** Announces that another node has closed a value. */
  adoptClosing(code: string, reason: string): Promise<void> | undefined {
    return this.#ifLive(code, (live) => live.close(reason));
  }

  /** Reads every value that is in memory from the store again, and announces what is new. */
  reloadAll(): Promise<void> {
    return inBatches([...this.values.all()], async ({ code }) => {
      if (this.values.get(code)) await this.read(code).catch(unlessGone).catch(unlessNewer);
    });
  }

  /** The refusal for text that does not have the form of this kind's codes; nothing if it has. */
  protected abstract refusalOf(code: string): Refusal | undefined;

  protected abstract locked(live: Live): Locked;

  protected abstract encode(value: Value): Encoded<Value>;

  #lock<Result>(code: string, task: (locked: Locked) => Promise<Result>): Promise<Result> {
    return this.values.enqueue(code, (live) => task(this.locked(live)));
  }

  #ifLive(code: string, task: (live: Live) => void): Promise<void> | undefined {
    return this.values.get(code) && this.values.enqueue(code, async (live) => task(live));
  }
}
