// Key handling: pure functions from a state and a gesture to the next state, and perhaps an action.
import { suggestName } from "../follow/venue.js";
import { nameProblem } from "../identity/check-name.js";
import { onHistory, onReplay } from "./handle-past.js";
import { onRoom } from "./handle-room.js";
import { menuItems } from "./menu.js";
import {
  type Gesture,
  HOME,
  type HomePage,
  type LobbyPage,
  type Outcome,
  type PromptPage,
  STEPS,
  type State,
} from "./state.js";

const SYNONYMS = new Map(Object.entries({ k: "up", j: "down", h: "left", l: "right", " ": "enter", tab: "down" }));
const LONGEST_TEXT = 100;

/** What a key or a click does. */
export function handle(before: State, raw: Gesture): Outcome {
  const state = { ...before, notice: undefined };
  const { page } = state;
  if (page.type === "prompt") return typeof raw === "string" ? onPrompt(state, page, raw) : { state };
  const gesture = typeof raw === "string" ? (SYNONYMS.get(raw.toLowerCase()) ?? raw.toLowerCase()) : raw;
  if (gesture === "q") return { state, action: { type: "quit" } };
  if (page.type === "home") return onHome(state, page, gesture);
  if (page.type === "history") return onHistory(state, page, gesture);
  if (page.type === "replay") return onReplay(state, page, gesture);
  return page.type === "lobby" ? onLobby(state, page, gesture) : onRoom(state, page, gesture);
}

function onHome(state: State, page: HomePage, gesture: Gesture): Outcome {
  const items = menuItems(state);
  const select = (selected: number): State => ({ ...state, page: { ...page, selected } });
  if (typeof gesture !== "string") return "row" in gesture ? handle(select(gesture.row), "enter") : { state };
  const step = STEPS.get(gesture);
  const item = items[page.selected];
  if (step?.row) return { state: select((page.selected + step.row + items.length) % items.length) };
  if (item && (gesture === "enter" || (step && item.value))) return item.choose(step?.col ?? 1);
  return { state };
}

function onPrompt(state: State, page: PromptPage, key: string): Outcome {
  const edit = (text: string): Outcome => ({ state: { ...state, page: { ...page, text } } });
  if (key === "enter") return submit(state, page);
  if (key === "escape")
    return page.asks === "otherSeat" ? { state, action: { type: "keepSeat" } } : { state: { ...state, page: HOME } };
  if (key === "backspace") return edit(page.text.slice(0, [...new Intl.Segmenter().segment(page.text)].at(-1)?.index));
  if (key === "ctrl-u") return edit("");
  if ([...key].length > 1 || page.text.length >= LONGEST_TEXT) return { state };
  return edit(page.text + (page.asks === "code" ? key.toUpperCase() : key));
}

function submit(state: State, { asks, text }: PromptPage): Outcome {
  const typed = text.trim();
  if (asks === "code") return typed ? { state, action: { type: "join", code: typed } } : { state };
  const name = typed || suggestName(state.name);
  const notice = nameProblem(name, asks === "otherSeat" ? state.name : undefined);
  if (notice) return { state: { ...state, notice } };
  if (asks === "otherSeat") return { state, action: { type: "takeOtherSeat", name } };
  const { symbol, side } = state.choices;
  return {
    state,
    action: {
      type: "create",
      options: { opponent: "local", otherName: name, symbol, rules: { rows: side, cols: side } },
    },
  };
}

/** The place of the lobby's selected room in its list. */
export function selectedRow({ rooms = [], selected }: LobbyPage): number {
  return Math.max(
    0,
    rooms.findIndex((room) => room.code === selected),
  );
}

function onLobby(state: State, page: LobbyPage, gesture: Gesture): Outcome {
  if (gesture === "escape") return { state, action: { type: "home" } };
  const isClick = typeof gesture !== "string" && "row" in gesture;
  const code = page.rooms?.[isClick ? gesture.row : selectedRow(page) + (STEPS.get(gesture)?.row ?? 0)]?.code;
  if (!code) return { state };
  return isClick || gesture === "enter"
    ? { state, action: { type: "watch", code } }
    : { state: { ...state, page: { ...page, selected: code } } };
}
