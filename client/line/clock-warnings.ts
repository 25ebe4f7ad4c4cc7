/** A clock of at least this many seconds gets an early warning as well as the last. */
const LONG_CLOCK_SECONDS = 60;
const EARLY_WARNING_SECONDS = 30;
const LAST_WARNING_SECONDS = 10;

/** Calls back shortly before a turn's time runs out: at 10 s left, or halfway if that is later, and at 30 s too on a long clock. */
export class ClockWarnings {
  readonly #warn: (secondsLeft: number) => void;
  #timers: NodeJS.Timeout[] = [];

  constructor(warn: (secondsLeft: number) => void) {
    this.#warn = warn;
  }

  /** Sets the warnings that are still to come in a turn, in place of any others. */
  start(turnSeconds: number, msLeft: number): void {
    this.stop();
    const last = Math.min(LAST_WARNING_SECONDS, Math.ceil(turnSeconds / 2));
    this.#timers = (turnSeconds >= LONG_CLOCK_SECONDS ? [EARLY_WARNING_SECONDS, last] : [last])
      .filter((seconds) => seconds * 1000 < msLeft)
      .map((seconds) => setTimeout(() => this.#warn(seconds), msLeft - seconds * 1000));
  }

  stop(): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
  }
}
