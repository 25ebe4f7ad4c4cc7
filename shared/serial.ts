/** Runs tasks one at a time, in the order given. A task that fails does not stop the next. */
export class Serial {
  #last: Promise<unknown> | undefined;

  /** Whether nothing is running or waiting. */
  get isIdle(): boolean {
    return this.#last === undefined;
  }

  /** Starts the task at once if nothing is ahead of it. `onIdle` is called if it ends with nothing behind it. */
  run<Result>(task: () => Promise<Result>, onIdle?: () => void): Promise<Result> {
    const result = this.#last ? this.#last.then(task, task) : task();
    const finish = (): void => {
      if (this.#last !== result) return;
      this.#last = undefined;
      onIdle?.();
    };
    this.#last = result;
    result.then(finish, finish);
    return result;
  }
}
