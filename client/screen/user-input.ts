// What happens to a key or a click before a page sees it: keys that work everywhere, aliases, and typing ahead.
import { plainKey } from "../terminal/keys.js";
import type { Input, TerminalEffect, UserMessage } from "./messages.js";
import { andThen } from "./navigation.js";
import { currentPage } from "./pages/index.js";
import { receivePaste } from "./pages/prompt.js";
import { revealHeld } from "./pages/room/events.js";
import type { Next, State } from "./state.js";
import { isTooSmall } from "./view.js";

/** How many keys may be typed ahead of the server's answer. */
const MAX_TYPED_AHEAD = 32;
/** Less than it takes a person to see a new layout and aim at it. */
const REACTION_MS = 200;

const CONTROL_KEYS = new Map<string, TerminalEffect["action"]>([
  ["ctrl-c", "quit"],
  ["ctrl-d", "quit"],
  ["ctrl-z", "suspend"],
  ["ctrl-l", "repaint"],
]);
const ALIASES = new Map(Object.entries({ k: "up", j: "down", h: "left", l: "right", " ": "enter", tab: "down" }));

/** Takes a key, a click or a paste. A control key acts at once; anything else joins the queue for `useTypedAhead`. */
export function receiveInput(state: State, message: UserMessage): Next {
  const action = message.type === "key" && CONTROL_KEYS.get(message.key);
  if (action) return { state, effects: [{ type: "terminal", action }] };
  return { state: { ...state, typedAhead: [...state.typedAhead, message].slice(0, MAX_TYPED_AHEAD) } };
}

/** Handles queued keys and clicks in order, until one of them has to wait for the server. */
export function useTypedAhead(state: State): Next {
  const [message, ...typedAhead] = state.typedAhead;
  // While the server is away its answer may never come, so the queue is still read then, to find a `q`.
  if (!message || (state.isWaiting && state.connection.status === "connected")) return { state };
  const rest = { ...state, typedAhead };
  // A key must act on the board as it really is, so first show any move that is being held back.
  const revealed = rest.page.type === "room" ? revealHeld(rest, rest.page) : { state: rest };
  const handled = andThen(noteLayoutChange(rest, revealed), (each) => noteLayoutChange(each, handle(each, message)));
  return andThen(handled, useTypedAhead);
}

/** Records the time if a step changed what is where on the screen, so that input aimed at the old layout is ignored. */
export function noteLayoutChange(before: State, next: Next): Next {
  if (layoutOf(before) === layoutOf(next.state)) return next;
  return { ...next, state: { ...next.state, layoutChangedAt: next.state.now } };
}

function handle(state: State, message: UserMessage): Next {
  if (message.type === "paste") return state.isWaiting ? { state } : receivePaste(state, message.text);
  if (isTooSoon(state, message)) return { state };
  const raw = message.type === "click" ? message.target : message;
  // In a prompt every letter is text.
  const isText = state.page.type === "prompt";
  const input = isText ? raw : withoutAlias(raw);
  if (!isText && input.type === "key" && input.key === "q") {
    return { state: { ...state, typedAhead: [] }, effects: [{ type: "terminal", action: "quit" }] };
  }
  if (state.isWaiting || isTooSmall(state.display)) return { state };
  return currentPage({ ...state, notice: undefined }).update(input);
}

function withoutAlias(input: Input): Input {
  if (input.type !== "key") return input;
  const key = plainKey(input.key).toLowerCase();
  return { type: "key", key: ALIASES.get(key) ?? key };
}

/** Whether an input was aimed at the previous layout: the second half of a double click, or an Enter as a game ended or as a tournament's began. */
function isTooSoon(state: State, message: Exclude<UserMessage, { type: "paste" }>): boolean {
  if (state.now - state.layoutChangedAt > REACTION_MS) return false;
  const { page } = state;
  const isUnexpected = layoutOf(state) === "result" || (page.type === "room" && page.room.tournament !== undefined);
  return message.type === "click" || (isUnexpected && ["enter", " "].includes(message.key));
}

function layoutOf({ page }: State): string {
  return page.type === "room" && page.game?.turn === null ? "result" : page.type;
}
