/** Runs tasks one at a time, in the order given. A task that fails does not stop the next. */
export class Serial {
  #last: Promise<unknown> | undefined;

  /** Whether nothing is running or waiting. */
  get isIdle(): boolean {
    return this.#last === undefined;
  }

  /** Starts the task at once if nothing is ahead of it. */
  run<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#last ? this.#last.then(task, task) : task();
    const finish = (): void => {
      if (this.#last === result) this.#last = undefined;
    };
    this.#last = result;
    result.then(finish, finish);
    return result;
  }
}
