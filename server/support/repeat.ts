import type { Clock } from "./clock.js";

/** Milliseconds, or a function that gives them each time. */
export type Delay = number | (() => number);

/** A task that runs again and again. */
export interface Repeating {
  /** Starts no further run. Resolves when the current one, if there is one, is over. */
  stop(): Promise<void>;
}

/** Runs a task with a pause between the end of one run and the start of the next, so that runs never overlap. */
export function repeat(
  clock: Clock,
  pauseMs: Delay,
  task: () => Promise<void> | void,
  onError: (error: unknown) => void,
): Repeating {
  let isStopped = false;
  let running: Promise<void> | undefined;
  const run = async (): Promise<void> => {
    try {
      await task();
    } catch (error) {
      onError(error);
    }
    if (!isStopped) cancel = schedule();
  };
  const schedule = (): (() => void) =>
    clock.after(typeof pauseMs === "number" ? pauseMs : pauseMs(), () => (running = run()));
  let cancel = schedule();
  return {
    async stop() {
      isStopped = true;
      cancel();
      await running;
    },
  };
}
