// What the view models have in common. A front end draws a model's `state`, and offers its `actions`.

import type { RoomOptions } from "@tictactoe/shared/protocol";
import { ConnectionError, RequestError } from "../api/errors.js";
import type { Choices } from "./choices.js";

/** Something that the viewer can do. A front end asks its `question`, awaits `run`, and then goes to `leadsTo`. */
export interface Action {
  readonly id: string;
  /** Its button's text. */
  readonly label: string;
  /** What follows its key on the screen, if not the label in lower case. A narrow window uses the last. */
  readonly shortLabels?: readonly string[];
  /** Its keys on the screen. The first is the one shown. */
  readonly keys?: readonly string[];
  /** Its words in line mode. The first is the one shown, with `help` after it. */
  readonly words?: readonly string[];
  readonly help?: string;
  /** Line mode asks this unprompted: yes takes the action, and no leaves. */
  readonly prompt?: string;
  readonly question?: Question;
  /** Set if it is the likely next step. */
  readonly isPrimary?: boolean;
  /** Set while it has to wait, as for the viewer's turn. Its button stays in place. */
  readonly isDisabled?: boolean;
  /** Set while it does not apply. It is not offered, but somebody who types it is told why: by `refusal`, or by the server. */
  readonly isHidden?: boolean;
  readonly refusal?: string;
  /** What a tournament's line mode says once it is done, if the state would not show that. */
  readonly confirmation?: string;
  readonly leadsTo?: Destination;
  /** Rejects if the server refuses. What it changes arrives as a new state. */
  run?(): unknown;
}

/** What is asked before an action that cannot be undone. */
export interface Question {
  readonly text: string;
  /** What `y` and `n` do, in a word or two. */
  readonly yes: string;
  readonly no: string;
  /** Line mode's wording, and its reply to a no; `false` if typing the whole word is deliberate enough. */
  readonly inLines?: false | { readonly text: string; readonly declined: string };
}

type Destination =
  | { readonly type: "replay"; readonly gameId: string }
  | {
      readonly type: "game";
      readonly options: RoomOptions;
      /** What becomes the player's choice for later games. */
      readonly chooses?: Partial<Choices>;
      /** A waiting room to leave first, so that nobody is paired with a player who has gone. */
      readonly leaves?: string;
    };

/** The actions of a list that is written with conditions. */
export function actionsIn(list: readonly (Action | false | undefined)[]): Action[] {
  return list.flatMap((action) => action || []);
}

export function offered(actions: readonly Action[]): Action[] {
  return actions.filter(({ isHidden }) => !isHidden);
}

/** A state that is replaced whole, and whoever listens to it. */
export class Model<State, Event = never> {
  readonly #listeners = new Set<(events: readonly Event[]) => void>();
  #state: State;

  constructor(state: State) {
    this.#state = state;
  }

  get state(): State {
    return this.#state;
  }

  /** Calls the listener after each change, with the events that led to it, until the returned function is called. */
  subscribe(listener: (events: readonly Event[]) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  protected update(changes: Partial<State>, events: readonly Event[] = []): void {
    this.#state = { ...this.#state, ...changes };
    for (const listener of [...this.#listeners]) listener(events);
  }
}

/** Whether an error is one that any request may end in. Any other error is a bug, and must not be swallowed. */
export function isRequestFailure(error: unknown): error is RequestError | ConnectionError {
  return error instanceof RequestError || error instanceof ConnectionError;
}

/** Lets a failed request pass, and throws any other error again. */
export function ignoreFailure(error: unknown): undefined {
  if (!isRequestFailure(error)) throw error;
}
