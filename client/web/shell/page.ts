// What every page is given, and the hooks that pages share.

import { plainText } from "@tictactoe/shared/text";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Client } from "../../api/client.js";
import { isRequestFailure, type Model } from "../../view-models/model.js";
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

export function useTitle(title?: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Tic-tac-toe` : "Tic-tac-toe";
  }, [title]);
}

/** Why a request failed, as a sentence. Any other error is a bug, and is thrown again. */
export function failureOf(error: unknown): string {
  if (!isRequestFailure(error)) throw error;
  return plainText(error.message);
}

/** Loads something, and again whenever one of `inputs` changes. An answer to earlier inputs is dropped. */
export function useLoaded<Value>(load: () => Promise<Value>, inputs: readonly unknown[]) {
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
  // After `reload`, the last value stays until the answer comes.
  return { ...result, reload: () => setAttempt((count) => count + 1) };
}

/** What a page that follows a room or a tournament has to show; neither while it is being opened. */
export interface Followed<View> {
  readonly view?: View;
  readonly failure?: string;
}

interface Following {
  readonly model: { start(): void; stop(): void };
  leave(): Promise<unknown>;
}

/** Settles once all that is no longer shown has been left. A late `leave` would undo a new `watch` of the same code. */
let leaving: Promise<unknown> = Promise.resolve();

/** Follows a room or a tournament while the component is shown. `explain` says why it could not be opened. */
export function useFollowed<View>(
  client: Client,
  code: string,
  open: (show: (followed: Followed<View>) => void) => Promise<Following>,
  explain: (error: unknown) => string,
): Followed<View> {
  const [followed, setFollowed] = useState<Followed<View>>({});
  useEffect(() => {
    let following: Following | undefined;
    let isShown = true;
    const show = (next: Followed<View>): void => {
      // A client that has closed is about to be replaced.
      if (isShown && client.status !== "closed") setFollowed(next);
    };
    const opened = leaving
      .then(async () => {
        following = await open(show);
        if (isShown) following.model.start();
      })
      .catch((error: unknown) => show({ failure: explain(error) }));
    return () => {
      isShown = false;
      following?.model.stop();
      leaving = Promise.all([leaving, opened.then(() => following?.leave()).catch(failureOf)]);
    };
  }, [client, code]);
  return followed;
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
