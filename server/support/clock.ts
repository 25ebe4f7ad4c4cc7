/** The time and timers. They are handed to the server, so that a test can move time on without waiting. */
export interface Clock {
  /** The system's time, in milliseconds since 1970. */
  now(): number;
  /** Milliseconds that only go forwards, whatever is done to the system's time. At first they are close to `now`. */
  monotonic(): number;
  /** Runs a task once, after a delay. Returns a function that cancels it. */
  after(delayMs: number, task: () => Promise<void> | void): () => void;
}

const { timeOrigin } = performance;

/** The real clock. */
export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  monotonic: () => timeOrigin + performance.now(),
  after(delayMs, task) {
    const timer = setTimeout(task, delayMs);
    return () => clearTimeout(timer);
  },
};
