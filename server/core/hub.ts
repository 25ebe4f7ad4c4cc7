// A small versioned value is in a store. A request turns it into the next value. The store accepts that only if the
// version still matches, and only then does anyone hear of it. `Locked.change` is the whole of that.

import { type Decode, Reader } from "../store/reader.js";
import type { Collection, Queue, Removal, Row, Versioned, Write } from "../store/store.js";
import { allowing, NewerValue, Refusal, unlessNewer } from "../support/errors.js";
import { BATCH, forAll, inBatches } from "../support/tasks.js";
import { type Delivery, type Follower, Live } from "./followers.js";
import type { ChangeContext, Services } from "./services.js";

/** Turns a value into its next. Returns the same value to change nothing, or throws a `Refusal`. */
export type Change<Value> = (value: Value, context: ChangeContext) => Value;

/** The change that only reads. */
export const unchanged = <Value>(value: Value): Value => value;

/** Gives the reason to close a value, or nothing to leave it open. */
type ReasonToClose<Value> = (value: Value) => Promise<string | undefined>;

/** A value's next version, and the write that stores it. */
export interface Plan<Value> {
  readonly value: Value;
  readonly write: Write;
}

/** What a hub needs to know of rooms, or of tournaments. */
export interface Kind<Value extends Versioned> extends Delivery<Value> {
  readonly collection: Collection;
  readonly decode: Decode<Value>;
  /** Whether text has the form of this kind's codes. */
  isCode(text: string): boolean;
  notFound(code: string): Refusal;
  /** `after` has its version already. With no `before`, it is new. */
  plan(before: Value | undefined, after: Value, context: ChangeContext): Plan<Value> | Promise<Plan<Value>>;
  /** What a value gives up when it is removed. */
  holdings(value: Value): Pick<Removal, "releases" | "players">;
  /** The likely reason why another node has closed a value, when its message was missed. */
  reasonIfGone(value: Value): string;
  onLoaded?(value: Value): Promise<void>;
  /** Told of each write of this node's, `ms` after it was handed to the store. The lock is held. */
  onSaved(before: Value | undefined, plan: Plan<Value>, askers: readonly Follower[], ms: number): void;
  onSaveFailed?(): void;
}

/** A change that may share its write with others. */
interface Submission<Value> {
  readonly change: Change<Value>;
  /** Who gets the value as a reply, unless the change throws. */
  readonly asker?: Follower;
  /** Whether the asker follows the value from then on. */
  readonly follows?: boolean;
  /** The hub puts here what the change threw. */
  error?: unknown;
}

/** Submissions that wait for one lock, and the write that they will share. */
interface Batch<Value> {
  readonly submissions: Submission<Value>[];
  readonly stored: Promise<Value>;
}

const unlessGone = allowing("room_not_found", "tournament_not_found");

/**
 * The only way to change a value of one kind. On one node a value has one task at a time; between nodes, the version
 * decides. A task that holds a room's lock may wait for a tournament's, so never do the reverse.
 */
export class Hub<Value extends Versioned> {
  /** Reads the store with no lock, and announces nothing. */
  readonly reader: Reader<Value>;
  /** The values in memory, by code. Each is dropped as soon as it has no follower and no task. */
  readonly live = new Map<string, Live<Value>>();
  readonly #batches = new Map<string, Batch<Value>>();
  /** The codes of values that a later version wrote. They stay due, for the nodes that can read them. */
  readonly #newer = new Set<string>();

  constructor(
    readonly kind: Kind<Value>,
    readonly services: Services,
  ) {
    this.reader = new Reader(kind.collection, kind.decode);
  }

  /** The value as the store holds it. */
  read(code: string): Promise<Value> {
    return this.change(code, unchanged);
  }

  /** Applies a change, and returns the value as it is then stored. If there is an asker, that is its reply. */
  change(code: string, change: Change<Value>, asker?: Follower): Promise<Value> {
    return this.withLock(code, (locked) => locked.change(change, asker && [asker]));
  }

  /** Like `change`, but all the changes that wait for the lock share one write. One that throws is left out. */
  async changeInBatch(code: string, submission: Submission<Value>): Promise<Value> {
    if (!this.kind.isCode(code)) throw this.kind.notFound(code);
    const { submissions, stored } = this.#batches.get(code) ?? this.#startBatch(code);
    submissions.push(submission);
    const value = await stored;
    if (submission.error) throw submission.error;
    return value;
  }

  /** Runs several steps with nothing else on this node touching the value between them. */
  withLock<Result>(code: string, task: (locked: Locked<Value>) => Promise<Result>): Promise<Result> {
    const mayExist = this.live.has(code) || this.kind.isCode(code);
    return mayExist ? this.#lock(code, task) : Promise.reject(this.kind.notFound(code));
  }

  /** Like `withLock`, for codes that the store gave. They are loaded whatever their form, so that a damaged one is set aside. */
  withEachLock(codes: readonly string[], task: (locked: Locked<Value>) => Promise<unknown>): Promise<void> {
    return forAll(codes, (code) =>
      this.#lock(code, task).catch((error) =>
        error instanceof NewerValue ? this.#newer.add(code) : unlessGone(error),
      ),
    );
  }

  /** Closes those of some values for which `reasonFor` gives a reason. Returns the last version of each of them. */
  async closeEach(codes: readonly string[], reasonFor: ReasonToClose<Value>): Promise<Value[]> {
    const closed: Value[] = [];
    await this.withEachLock(codes, (locked) => locked.closeIf(reasonFor, (value) => closed.push(value)));
    return closed;
  }

  /** A batch of the codes that are due in a queue, less those that this version has found that it cannot read. */
  async due(queue: Queue, now: number): Promise<string[]> {
    const codes = await this.kind.collection.due(queue, now, BATCH + this.#newer.size);
    return codes.filter((code) => !this.#newer.has(code)).slice(0, BATCH);
  }

  /** Takes a follower out of all the values of this kind, at once, and returns their latest versions. */
  unfollowAll(follower: Follower): Value[] {
    return [...follower.following].flatMap((code) => {
      const live = this.live.get(code);
      live?.remove(follower);
      if (live) this.#dropIfUnused(live);
      return live?.latest ?? [];
    });
  }

  /** Announces a version that another node has saved. It is decoded only if it is new here. */
  adopt(row: Row): void {
    this.#ifLive(row.name, (live) => {
      const value = live.latest && live.latest.version < (row.version ?? 0) ? this.kind.decode(row) : undefined;
      if (value) live.announce(value);
    });
  }

  /** Announces that another node has closed a value. */
  adoptClosing(code: string, reason: string): void {
    this.#ifLive(code, (live) => live.close(reason));
  }

  /** Reads every value that is in memory from the store again, and announces what is new. */
  reloadAll(): Promise<void> {
    return inBatches([...this.live.keys()], async (code) => {
      if (this.live.has(code)) await this.read(code).catch(unlessGone).catch(unlessNewer);
    });
  }

  #startBatch(code: string): Batch<Value> {
    const submissions: Submission<Value>[] = [];
    const askers: Follower[] = [];
    const changeAll: Change<Value> = (stored, context) => {
      let value = stored;
      askers.length = 0;
      for (const submission of submissions) {
        try {
          value = submission.change(value, context);
          submission.error = undefined;
          if (submission.asker) askers.push(submission.asker);
        } catch (error) {
          submission.error = error;
        }
      }
      return value;
    };
    const stored = this.#lock(code, async (locked) => {
      // A free lock is taken at once, before the batch has its first submission.
      await Promise.resolve();
      this.#batches.delete(code);
      if (submissions.some(({ follows }) => follows)) await this.services.store.peers.subscribe(code);
      const value = await locked.change(changeAll, askers);
      for (const { asker, follows, error } of submissions) if (asker && follows && !error) locked.live.add(asker);
      return value;
    });
    this.#batches.set(code, { submissions, stored });
    return { submissions, stored };
  }

  #lock<Result>(code: string, task: (locked: Locked<Value>) => Promise<Result>): Promise<Result> {
    const live = this.live.get(code) ?? new Live(code, this.kind, this.services.clock);
    this.live.set(code, live);
    return live.queue.run(
      () => task(new Locked(live, this)),
      () => this.#dropIfUnused(live),
    );
  }

  #ifLive(code: string, task: (live: Live<Value>) => void): void {
    if (this.live.has(code)) this.#lock(code, async ({ live }) => task(live)).catch(this.services.onFault);
  }

  #dropIfUnused(live: Live<Value>): void {
    if (live.followers.size > 0 || !live.queue.isIdle || this.live.get(live.code) !== live) return;
    this.live.delete(live.code);
    this.services.store.peers.unsubscribe(live.code);
  }
}

/** A value whose lock is held. `Hub.withLock` hands one to a task, and it is good until that task ends. */
export class Locked<Value extends Versioned> {
  readonly #hub: Hub<Value>;

  constructor(
    readonly live: Live<Value>,
    hub: Hub<Value>,
  ) {
    this.#hub = hub;
  }

  /** Load, change, save, announce. It starts again if another node saved first. The askers hear before the rest. */
  async change(change: Change<Value>, askers: readonly Follower[] = []): Promise<Value> {
    const { live } = this;
    for (;;) {
      const cached = live.mustReload ? undefined : live.latest;
      const before = cached ?? (await this.#load());
      const context = this.#hub.services.newContext();
      const changed = cached ? unlessRefused(change, before, context) : change(before, context);
      if (cached && changed === before) {
        // Only a write would show that the cached value is out of date, so any other answer needs the store's copy.
        live.mustReload = true;
        continue;
      }
      const after = changed === before ? before : await this.#save(before, changed, context, askers);
      if (!after) continue;
      live.announce(after, askers);
      return after;
    }
  }

  /** Applies a change to a value that has just been loaded. Returns nothing if another node has saved since. */
  async changeIfCurrent(loaded: Value, change: Change<Value>): Promise<Value | undefined> {
    const context = this.#hub.services.newContext();
    const changed = change(loaded, context);
    const after = changed === loaded ? loaded : await this.#save(loaded, changed, context, []);
    if (after) this.live.announce(after);
    return after;
  }

  /** Applies a change for somebody who follows the value from then on. */
  async follow(change: Change<Value>, asker: Follower, isSpectating = false): Promise<Value> {
    await this.#hub.services.store.peers.subscribe(this.live.code);
    const value = await this.change(change, [asker]);
    this.live.add(asker, isSpectating);
    return value;
  }

  /** Saves a first version, for its creator to follow. Returns nothing if its code, or one of its claims, is taken. */
  async open(make: (context: ChangeContext) => Promise<Value>, asker: Follower): Promise<Value | undefined> {
    const { kind, services } = this.#hub;
    const { live } = this;
    live.creator = asker;
    try {
      await services.store.peers.subscribe(live.code);
      const context = services.newContext();
      const value = await this.#save(undefined, await make(context), context, [asker]);
      if (!value) return undefined;
      live.announce(value, [asker]);
      live.add(asker);
      return value;
    } finally {
      live.creator = undefined;
      kind.onFollowers?.(live);
    }
  }

  /** Closes the value if `reasonFor` gives a reason to. Returns the value if it stays open. */
  async closeIf(reasonFor: ReasonToClose<Value>, onClosed?: (value: Value) => void): Promise<Value | undefined> {
    const { kind, services } = this.#hub;
    for (;;) {
      const value = await this.change(unchanged);
      const reason = await reasonFor(value);
      if (!reason) return value;
      const { code, version, updatedAt } = value;
      this.live.mustReload = true;
      if (!(await kind.collection.remove({ code, version, updatedAt, reason, ...kind.holdings(value) }))) continue;
      services.log.info({ [kind.collection.kind]: code, reason }, `${kind.collection.kind} closed`);
      this.live.close(reason);
      onClosed?.(value);
      return undefined;
    }
  }

  async #load(): Promise<Value> {
    const { kind, reader } = this.#hub;
    const { live } = this;
    const value = await reader.load(live.code);
    if (!value) {
      if (live.latest) live.close(kind.reasonIfGone(live.latest));
      throw kind.notFound(live.code);
    }
    await kind.onLoaded?.(value);
    live.reconcile(value);
    return value;
  }

  /** Stores the next version. Returns nothing if another node stored one first. */
  async #save(
    before: Value | undefined,
    changed: Value,
    context: ChangeContext,
    askers: readonly Follower[],
  ): Promise<Value | undefined> {
    const { kind, services } = this.#hub;
    const plan = await kind.plan(before, nextVersion(before, changed, context), context);
    const startedAt = services.clock.monotonic();
    // This stays set after a conflict, and after a failure, when the write may or may not have happened.
    this.live.mustReload = true;
    try {
      if (!(await kind.collection.save(plan.write))) return undefined;
    } catch (error) {
      kind.onSaveFailed?.();
      throw error;
    }
    this.live.mustReload = false;
    kind.onSaved(before, plan, askers, services.clock.monotonic() - startedAt);
    return plan.value;
  }
}

/** A changed value, as the version that follows `before`. */
export function nextVersion<Value extends Versioned>(
  before: Value | undefined,
  changed: Value,
  { now }: ChangeContext,
): Value {
  return { ...changed, version: (before?.version ?? 0) + 1, updatedAt: now };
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
