// Ways to run background work so that it holds up no move.
import { setImmediate as readSockets } from "node:timers/promises";
import type { Clock } from "./clock.js";

/** Resolves once the event loop has had a turn, in which it reads what has reached the sockets. */
export { readSockets };

/** The most rooms that background work has in hand at once. That bounds its memory, and how long it holds up a move. */
export const BATCH = 100;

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

/** Wraps a task so that it has one run in progress at a time. The calls made during a run share the next. */
export function oneRunAtATime<Result>(task: () => Promise<Result>): () => Promise<Result> {
  let current: Promise<unknown> = Promise.resolve();
  let next: Promise<Result> | undefined;
  return () => {
    next ??= current.then(() => {
      next = undefined;
      return task();
    });
    current = next.catch(() => {});
    return next;
  };
}

/** A task that runs again and again. */
export interface Repeating {
  /** Starts the next run now, unless one is in progress or the last one failed. */
  wake(): void;
  /** Starts no further run. Resolves when the current one, if there is one, is over. */
  stop(): Promise<void>;
}

/** Runs a task with a pause between the end of one run and the start of the next, so that runs never overlap. */
export function repeat(
  clock: Clock,
  pauseMs: () => number,
  task: () => Promise<void> | void,
  onError: (error: unknown) => void,
): Repeating {
  let isStopped = false;
  let mayWake = true;
  let running: Promise<void> | undefined;
  const run = async (): Promise<void> => {
    mayWake = false;
    try {
      await task();
      mayWake = true;
    } catch (error) {
      onError(error);
    }
    if (!isStopped) cancel = clock.after(pauseMs(), start);
  };
  const start = (): Promise<void> => (running = run());
  let cancel = clock.after(pauseMs(), start);
  return {
    wake() {
      if (isStopped || !mayWake) return;
      cancel();
      void start();
    },
    async stop() {
      isStopped = true;
      cancel();
      await running;
    },
  };
}
