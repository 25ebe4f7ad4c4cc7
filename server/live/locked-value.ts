import type { LiveValue } from "../core/followers.js";
import type { ChangeContext } from "../model/play.js";
import { requireVisible } from "../model/variants.js";
import { Refusal } from "../support/refusal.js";
import type { Encoded, Versioned } from "./encoded.js";
import type { Follower } from "./follower.js";

/** Turns a value into its next. Returns the same value to change nothing, or throws a `Refusal`. */
export type Change<Value> = (value: Value, context: ChangeContext) => Value;

/** The change that only reads. */
export const unchanged = <Value>(value: Value): Value => value;

/**
 * A room or a tournament whose lock is held. `Hub.withLock` hands one to a task, and it is good until that task ends.
 * Each kind of value says how it is read, written and removed.
 */
export abstract class LockedValue<Value extends Versioned, Live extends LiveValue<Value> = LiveValue<Value>> {
  protected readonly live: Live;
  readonly #newContext: () => ChangeContext;

  constructor(live: Live, newContext: () => ChangeContext) {
    this.live = live;
    this.#newContext = newContext;
  }

  /** Load, change, save, announce. The asker hears before the rest. */
  async change(change: Change<Value>, asker?: Follower): Promise<Value> {
    const after = await this.commit(change, asker);
    asker?.replyWith(after);
    this.live.announce(after, asker && [asker]);
    return after.value;
  }

  /** Applies a change to a value that has just been loaded. Returns nothing if another node has saved since. */
  async changeIfCurrent(loaded: Value, change: (context: ChangeContext) => Value): Promise<Value | undefined> {
    const context = this.#newContext();
    const changed = change(context);
    if (changed === loaded) return loaded;
    const after = await this.#save(loaded, changed, context);
    if (after) this.live.announce(after);
    return after?.value;
  }

  /** Closes the value if `reasonFor` gives a reason to. Returns the value if it stays open. */
  async closeIf(reasonFor: (value: Value) => Promise<string | undefined>): Promise<Value | undefined> {
    for (;;) {
      const value = await this.change(unchanged);
      const reason = await reasonFor(value);
      if (!reason) return value;
      this.live.mustReload = true;
      if (!(await this.remove(value, reason))) continue;
      this.live.close(reason);
      return undefined;
    }
  }

  /** Closes the value for a reason, if it is chosen. Returns its last version if it was closed. */
  async closeAs(reason: string, isChosen: (value: Value) => Promise<boolean>): Promise<Value | undefined> {
    let last: Value | undefined;
    const kept = await this.closeIf(async (value) => {
      last = value;
      return (await isChosen(value)) ? reason : undefined;
    });
    return kept ? undefined : last;
  }

  unfollow(follower: Follower): void {
    this.live.remove(follower);
  }

  /** Load, change, save. It starts again if another node saved first. The caller must announce what it returns. */
  protected async commit(change: Change<Value>, asker?: Follower): Promise<Encoded<Value>> {
    const { live } = this;
    for (;;) {
      const cached = live.mustReload ? undefined : live.latest;
      const before = cached ?? (await this.#load(asker));
      if (asker) requireVisible(before.value, asker.variants);
      const context = this.#newContext();
      const changed = cached ? unlessRefused(change, before.value, context) : change(before.value, context);
      if (cached && changed === before.value) {
        // Only a write would show that the cached value is out of date, so any other answer needs the store's copy.
        live.mustReload = true;
        continue;
      }
      const after = changed === before.value ? before : await this.#save(before.value, changed, context, asker);
      if (after) return after;
    }
  }

  /** Saves a first version, for its creator to follow. Returns nothing if its code, or one of its claims, is taken. */
  protected async create(value: Value, context: ChangeContext, asker: Follower): Promise<Value | undefined> {
    const created = await this.#save(undefined, value, context, asker);
    if (!created) return undefined;
    this.live.add(asker);
    asker.replyWith(created);
    this.live.announce(created, [asker]);
    return created.value;
  }

  /** What the store holds. If that is nothing, it tells the followers and throws the refusal of an unknown code. */
  protected abstract read(asker: Follower | undefined): Promise<Encoded<Value>>;

  /** Stores the next version. Returns nothing if another node stored one first. */
  protected abstract write(
    before: Value | undefined,
    changed: Value,
    context: ChangeContext,
    asker: Follower | undefined,
  ): Promise<Encoded<Value> | undefined>;

  /** Deletes the value. Returns false if another node has stored a later version. */
  protected abstract remove(value: Value, reason: string): Promise<boolean>;

  async #load(asker: Follower | undefined): Promise<Encoded<Value>> {
    const loaded = await this.read(asker);
    this.live.reconcile(loaded);
    this.live.mustReload = false;
    return loaded;
  }

  async #save(
    before: Value | undefined,
    changed: Value,
    context: ChangeContext,
    asker?: Follower,
  ): Promise<Encoded<Value> | undefined> {
    // This stays set after a conflict, and after a failure, when the write may or may not have happened.
    this.live.mustReload = true;
    const saved = await this.write(before, changed, context, asker);
    if (saved) this.live.mustReload = false;
    return saved;
  }
}

/** The changed value, or the same one if the change is refused. */
function unlessRefused<Value>(change: Change<Value>, value: Value, context: ChangeContext): Value {
  try {
    return change(value, context);
  } catch (error) {
    if (error instanceof Refusal) return value;
    throw error;
  }
}
