import { SYSTEM_CLOCK } from "../../server/support/clock.js";

/** The real clock, on a machine whose time is wrong by `shiftMs`, which may be changed. */
export function wrongClock(shiftMs) {
  const clock = { ...SYSTEM_CLOCK, shiftMs, now: () => Date.now() + clock.shiftMs };
  return Object.assign(clock, { monotonic: () => SYSTEM_CLOCK.monotonic() + shiftMs });
}

/** A clock for the server that stands still until the test moves it. */
export class ManualClock {
  #now = Date.now();
  #monotonic = 0;
  #timers = new Set();

  now = () => this.#now;
  monotonic = () => this.#monotonic;

  after(delayMs, task) {
    const timer = { at: this.#monotonic + delayMs, task };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  }

  /** Lets time pass. Each timer runs at its own time, and finishes before the next starts. */
  async advance(ms) {
    const end = this.#monotonic + ms;
    for (let timer = this.#first(); timer?.at <= end; timer = this.#first()) {
      this.jump(Math.max(0, timer.at - this.#monotonic));
      this.#timers.delete(timer);
      await timer.task();
    }
    this.jump(end - this.#monotonic);
  }

  /** Sets the system's time forward or back. */
  step(ms) {
    this.#now += ms;
  }

  /** Lets time pass with no timer running, as when the process is paused. */
  jump(ms) {
    this.#now += ms;
    this.#monotonic += ms;
  }

  #first() {
    return [...this.#timers].sort((a, b) => a.at - b.at)[0];
  }
}
