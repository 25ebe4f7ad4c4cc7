// Hooks for asking the server something.
import { plainText } from "@tictactoe/shared/text";
import { useEffect, useRef, useState } from "preact/hooks";
import { isRequestFailure } from "../../game/request-failure.js";

/** What has been loaded, or why it could not be; neither while the first answer is awaited. */
interface Loaded<Value> {
  readonly value?: Value;
  readonly failure?: string;
  /** Asks again. The last value stays until the answer comes. */
  reload(): void;
}

/** Requests that a person makes, one at a time. */
interface Action {
  readonly isBusy: boolean;
  /** Why the last one failed. */
  readonly failure?: string;
  /** Starts a task, unless one is running. */
  run(task: () => Promise<unknown>): void;
  clearFailure(): void;
}

/** Why a request failed, as a sentence. Any other error is a bug, and is thrown again. */
export function failureOf(error: unknown): string {
  if (!isRequestFailure(error)) throw error;
  return plainText(error.message);
}

/** Loads something, and again whenever one of `inputs` changes. An answer to earlier inputs is dropped. */
export function useLoaded<Value>(load: () => Promise<Value>, inputs: readonly unknown[]): Loaded<Value> {
  const [result, setResult] = useState<{ value?: Value; failure?: string }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isWanted = true;
    void load()
      .then(
        (value) => ({ value }),
        (error: unknown) => ({ failure: failureOf(error) }),
      )
      .then((answer) => isWanted && setResult(answer));
    return () => {
      isWanted = false;
    };
  }, [...inputs, attempt]);
  return { ...result, reload: () => setAttempt((count) => count + 1) };
}

/** Runs what a button asks for, so that a second press does not ask twice. */
export function useAction(): Action {
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const running = useRef(false);
  const run = (task: () => Promise<unknown>): void => {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setFailure(undefined);
    void task()
      .catch((error: unknown) => setFailure(failureOf(error)))
      .finally(() => {
        running.current = false;
        setBusy(false);
      });
  };
  return { isBusy, failure, run, clearFailure: () => setFailure(undefined) };
}
