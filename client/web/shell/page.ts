// What every page is given, and the hooks that pages share.

import { plainText } from "@tictactoe/shared/text";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Client } from "../../api/client.js";
import { isRequestFailure } from "../../view-models/failures.js";
import type { Model } from "../../view-models/model.js";
import { CLOCK_TICK_MS } from "../../view-models/room.js";
import type { PageConnection } from "./connection.js";
import type { Profile } from "./profile.js";

/** What every page is given. A page is drawn again whenever the connection or the profile changes. */
export interface PageProps {
  readonly client: Client;
  /** What the route's pattern captured: a code or a game's id. */
  readonly id: string;
  /** What follows a tournament's code: one of its rooms. The page stays as this changes. */
  readonly detail?: string;
  readonly connection: PageConnection;
  readonly profile: Profile;
}

/** Names the browser's tab. */
export function useTitle(title?: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Tic-tac-toe` : "Tic-tac-toe";
  }, [title]);
}

/** What has been loaded, or why it could not be; neither while the first answer is awaited. */
interface Loaded<Value> {
  readonly value?: Value;
  readonly failure?: string;
  /** Asks again. The last value stays until the answer comes. */
  reload(): void;
}

/** Requests that a person makes, one at a time. */
interface Requester {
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
export function useAction(): Requester {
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

/** The time, in a component that is drawn again often enough to show seconds. */
export function useNow(): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(Date.now()), CLOCK_TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return Date.now();
}

/** A view model's state, in a component that is drawn again when it changes. */
export function useModel<State>(model: Model<State, unknown>): State {
  const [, setState] = useState(model.state);
  useLayoutEffect(() => model.subscribe(() => setState(model.state)), [model]);
  return model.state;
}
