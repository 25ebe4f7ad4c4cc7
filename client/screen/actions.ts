// Offers a view model's actions as keys.

import { type Action, type Destination, offered, type Question } from "../view-models/model.js";
import { andThen, openHome, showPage } from "./navigation.js";
import { request, requestReplay, startGame } from "./requests.js";
import type { Change, Next, Origin, RoomPage, State, Task, TournamentPage } from "./state.js";
import { type Content, innerWidth, isNarrow, type KeyHint } from "./widgets/frame.js";
import { type Display, wrap } from "./widgets/layout.js";

/** The action that a key takes. */
export function actionForKey(key: string, actions: readonly Action[]): Action | undefined {
  return actions.find(({ keys }) => keys?.includes(key));
}

/** A hint for each action that is offered and has a key. */
export function hintsFor(actions: readonly Action[], display: Display): KeyHint[] {
  return offered(actions).flatMap(({ keys: [key] = [], label, shortLabels }): KeyHint[] => {
    const does = shortLabels?.at(isNarrow(display) ? -1 : 0) ?? label.toLowerCase();
    return key ? [[key.replace("escape", "esc"), does]] : [];
  });
}

/** Takes an action, or first asks its question. A replay that it leads to returns to `origin`. */
export function takeAction(state: State, action: Action, origin: Origin): Next {
  const { page } = state;
  const { question, refusal, run, leadsTo } = action;
  const goOn: Change = (now) => (leadsTo ? goTo(now, leadsTo, origin) : { state: now });
  const task: Task = async () => {
    await run?.();
    return goOn;
  };
  const confirm: Change = run ? (now) => request(now, task) : goOn;
  if (refusal) return { state: { ...state, notice: refusal } };
  if (!question || (page.type !== "room" && page.type !== "tournament")) return confirm(state);
  return showPage(state, { ...page, asking: { ...question, confirm } });
}

/** Only `y` confirms. Any other key withdraws the question. */
export function answer(state: State, page: RoomPage | TournamentPage, key: string): Next {
  const answered = { ...state, page: { ...page, asking: undefined } };
  return key === "y" && page.asking ? page.asking.confirm(answered) : { state: answered };
}

/** A question, and the keys that answer it. */
export function viewQuestion({ text, yes, no }: Question, display: Display): Pick<Content, "message" | "keys"> {
  return {
    message: wrap(`${text} (y/n)`, innerWidth(display), "warn", "bold"),
    keys: [
      ["y", yes],
      ["n", no],
    ],
  };
}

function goTo(state: State, destination: Destination, origin: Origin): Next {
  if (destination.type === "replay") return requestReplay(state, destination.gameId, origin);
  const { options, chooses, leaves } = destination;
  const chosen = chooses ? { ...state, choices: { ...state.choices, ...chooses } } : state;
  return andThen(leaves ? openHome(chosen) : { state: chosen }, (each) => startGame(each, options));
}
