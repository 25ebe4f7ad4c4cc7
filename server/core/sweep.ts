// Work that falls due though nobody asks. The store keeps the queues, so any node can do it, and a crash loses none.

import type { Lifetimes, Queue, Store, Versioned } from "../store/store.js";
import { BATCH, type Repeating, repeat } from "../support/tasks.js";
import type { Hub, Locked } from "./hub.js";
import type { Services } from "./services.js";

/** The pause after a full batch, when there may be more to do, and otherwise. */
const PAUSE_MS = { backlog: 10, idle: 500 };

/** Does batches of some work for as long as the node runs. `doBatch` returns how many items it found. */
export function inBackground({ clock, onFault }: Services, doBatch: () => Promise<number>): Repeating {
  let found = 0;
  const run = async (): Promise<void> => {
    found = 0;
    found = await doBatch();
  };
  return repeat(clock, () => (found >= BATCH ? PAUSE_MS.backlog : PAUSE_MS.idle), run, onFault);
}

/** Serves a queue up to the time that `dueBy` gives, if it gives one. `check` must close each value, or reschedule it. */
export function sweep<Value extends Versioned>(
  hub: Hub<Value>,
  queue: Queue,
  dueBy: () => number | undefined,
  check: (locked: Locked<Value>) => Promise<void>,
): Repeating {
  return inBackground(hub.services, async () => {
    const now = dueBy();
    const codes = now === undefined ? [] : await hub.due(queue, now);
    await hub.withEachLock(codes, check);
    return codes.length;
  });
}

/** The least time from a change of a value to its expiry. */
export function shortestLifeMs({ idleSeconds, abandonedSeconds }: Lifetimes): number {
  return 1000 * Math.min(idleSeconds, abandonedSeconds);
}

/** Brings the expiry queues forward, if they were planned with longer lifetimes. It is safe to interrupt and repeat. */
export async function applyLifetimes(store: Store, { idleSeconds, abandonedSeconds }: Lifetimes): Promise<void> {
  const lifetimes = { idleSeconds, abandonedSeconds };
  const earlier = await store.lifetimes();
  if (earlier?.idleSeconds === idleSeconds && earlier.abandonedSeconds === abandonedSeconds) return;
  if (!earlier || idleSeconds < earlier.idleSeconds || abandonedSeconds < earlier.abandonedSeconds) {
    for (const collection of [store.rooms, store.tournaments]) await collection.requeue(shortestLifeMs(lifetimes));
  }
  await store.saveLifetimes(lifetimes);
}
