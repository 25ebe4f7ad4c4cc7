import { setImmediate as readSockets } from "node:timers/promises";

/** Resolves once the event loop has had a turn, in which it reads what has reached the sockets. */
export { readSockets };

/** The most rooms that background work has in hand at once. That bounds its memory, and how long it holds up a move. */
export const BATCH = 100;

/** A sweep's pause after a full batch, when there may be more to do, and otherwise. */
export const SWEEP_PAUSE_MS = { backlog: 10, idle: 500 };

/** Runs a task for every item at once. If any fails, rejects with the first failure, once all are over. */
export async function forAll<Item>(items: readonly Item[], task: (item: Item) => Promise<unknown>): Promise<void> {
  for (const result of await Promise.allSettled(items.map(task))) if (result.status === "rejected") throw result.reason;
}

/** Runs a task for every item, a batch at a time. It stops after a batch in which any fails. */
export async function inBatches<Item>(items: readonly Item[], task: (item: Item) => Promise<unknown>): Promise<void> {
  for (let at = 0; at < items.length; at += BATCH) {
    if (at > 0) await readSockets();
    await forAll(items.slice(at, at + BATCH), task);
  }
}

/** Wraps a task so that the calls made in one turn of the event loop share one run of it. */
export function oncePerTurn<Result>(task: () => Promise<Result>): () => Promise<Result> {
  let next: Promise<Result> | undefined;
  return () =>
    (next ??= readSockets().then(() => {
      next = undefined;
      return task();
    }));
}
