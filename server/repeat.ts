/** A task that runs again and again. */
export interface Repeating {
  /** Resolves when the run in hand, if there is one, is over. */
  stop(): Promise<void>;
}

/** Runs a task with a pause between the end of one run and the start of the next, so that runs never overlap. */
export function repeat(
  pauseMs: number,
  task: () => Promise<void> | void,
  onError: (error: unknown) => void,
): Repeating {
  let stopped = false;
  let running: Promise<void> | undefined;
  const run = async (): Promise<void> => {
    try {
      await task();
    } catch (error) {
      onError(error);
    }
    if (!stopped) timer.refresh();
  };
  const timer = setTimeout(() => {
    running = run();
  }, pauseMs);
  return {
    async stop() {
      stopped = true;
      clearTimeout(timer);
      await running;
    },
  };
}
