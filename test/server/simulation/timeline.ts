import { setImmediate as settle } from "node:timers/promises";

/** True time, in milliseconds from the start of a run. It jumps from one event to the next. */
export class Timeline {
  now = 0;
  /** The latest first. Events at one time run in the order that they were added. */
  #events = [];

  /** Time stands still until the task's promise, if it returns one, resolves. Returns a function that cancels it. */
  at(time, task) {
    const event = { time: Math.max(time, this.now), task };
    this.#events.splice(this.#events.findLastIndex((other) => other.time > event.time) + 1, 0, event);
    return () => {
      event.task = undefined;
    };
  }

  after(delayMs, task) {
    return this.at(this.now + delayMs, task);
  }

  sleep(ms) {
    return new Promise((resolve) => this.after(ms, resolve));
  }

  async runUntil(isDone) {
    await settle();
    while (!isDone()) {
      const { time, task } = this.#events.pop();
      if (!task) continue;
      this.now = time;
      await task();
      await settle();
    }
  }
}

/** Lets tasks through, or holds them in order while anything keeps it shut. */
export class Gate {
  #shutBy = 0;
  #held = [];

  pass(task, { isUrgent = false } = {}) {
    if (this.#shutBy === 0) return task();
    this.#held.push({ task, isUrgent });
  }

  /** Returns the function that opens it again. */
  shut() {
    this.#shutBy++;
    return async () => {
      if (--this.#shutBy > 0) return;
      for (const { task } of this.#held.splice(0).sort((a, b) => b.isUrgent - a.isUrgent)) await task();
    };
  }
}
