// The screen's logic. It is pure: it reads no clock, and does nothing but return a state and a list of effects.

import { plainKey } from "../terminal/keys.js";
import type { PracticeStep } from "../view-models/practice.js";
import type { Review } from "../view-models/review.js";
import type { SeatQuestion } from "../view-models/seats.js";
import { andThen, FIRST_ITEM, openReplay, openWhichSeat } from "./navigation.js";
import { updateHelp, viewHelp } from "./pages/help.js";
import { updateHistory, viewHistory } from "./pages/history.js";
import { updateHome, viewHome } from "./pages/home.js";
import { updateLobby, viewLobby, watchLiveGames } from "./pages/lobby.js";
import { receiveOwnRooms } from "./pages/menu.js";
import { receivePracticeStep, updatePractice, viewPractice } from "./pages/practice.js";
import { receivePaste, updatePrompt, viewPrompt } from "./pages/prompt.js";
import { updateReplay, viewReplay } from "./pages/replay.js";
import { receiveRoom, updateRoom } from "./pages/room.js";
import { viewRoom } from "./pages/room-view.js";
import { receiveTournament, updateTournament } from "./pages/tournament.js";
import { updateGames, viewGames } from "./pages/tournament-games.js";
import { viewTournament } from "./pages/tournament-view.js";
import { openRoom, openSeat, request, type Seated, spectate, watchTournament } from "./requests.js";
import type { Message, Next, Origin, Page, PageMessage, State, TerminalEffect, UserMessage } from "./state.js";
import { type Content, frame } from "./widgets/frame.js";
import { centreEach, clip, type Display, type Input, middle, type Row, wrap } from "./widgets/layout.js";

/** What the screen opens on. `watchLive` shows the lobby until a game is live, and then one live game after another. */
export type Start =
  | { type: "home" }
  | { type: "watchLive" }
  | { type: "watch"; code: string }
  | { type: "tournament"; code: string; enter: boolean }
  | ({ type: "seated" } & Seated)
  | { type: "whichSeat"; question: SeatQuestion }
  | { type: "review"; review: Review; origin: Origin }
  | { type: "practiceStep"; step: PracticeStep };

/** The part of the first state that comes from outside. */
type Setup = Pick<State, "display" | "now" | "connection" | "sharing" | "resumable" | "choices" | "notice">;

/** The first state, and its effects. */
export function init(setup: Setup, start: Start): Next {
  const state: State = {
    ...setup,
    openingNotice: setup.notice,
    page: { type: "home", selected: FIRST_ITEM },
    ownRooms: [],
    playedIn: [],
    isWaiting: false,
    typedAhead: [],
    layoutChangedAt: 0,
  };
  return noteLayoutChange(state, openFirstPage(state, start));
}

/** What a message does. `at` is the time at which it arrived. */
export function update(before: State, message: Message & { readonly at: number }): Next {
  const state = { ...before, now: message.at };
  return andThen(noteLayoutChange(state, receive(state, message)), useTypedAhead);
}

function openFirstPage(state: State, start: Start): Next {
  switch (start.type) {
    case "home":
      return { state };
    case "watchLive":
      return watchLiveGames(state);
    case "watch":
      return spectate(state, start.code);
    case "tournament":
      return request(state, watchTournament(start.code, start.enter));
    case "seated":
      return openSeat(state, start);
    case "whichSeat":
      return openWhichSeat(state, start.question);
    case "review":
      return openReplay(state, start.review, start.origin);
    case "practiceStep":
      return receivePracticeStep(state, start.step);
  }
}

function receive(state: State, message: Message): Next {
  switch (message.type) {
    case "key":
    case "click":
    case "paste":
      return receiveInput(state, message);
    case "resized":
      return { state: { ...state, display: message.display } };
    case "connection":
      return { state: { ...state, connection: message.connection } };
    case "playerChanged": {
      const { connection, resumable } = message;
      return {
        state: {
          ...state,
          connection,
          resumable,
          ownRooms: [],
          record: undefined,
          playedIn: [],
          lastRoom: undefined,
          tournament: undefined,
        },
      };
    }
    case "sharing":
      return { state: { ...state, sharing: message.sharing } };
    case "record":
      return { state: { ...state, record: message.record } };
    case "ownRooms":
      return { state: receiveOwnRooms(state, message.rooms) };
    case "settled":
      return { state: { ...state, isWaiting: false } };

    case "change":
      return message.change(state);
    case "room":
      return receiveRoom(state, message);
    case "tournament":
      return receiveTournament(state, message.tournament);
    case "boards":
      return { state: { ...state, tournament: state.tournament && { ...state.tournament, boards: message.rooms } } };
    case "paired":
      return andThen(openRoom({ ...state, notice: undefined, typedAhead: [] }, message.room, "player"), (seated) => ({
        state: seated,
        effects: [{ type: "terminal", action: "bell" }],
      }));
    case "failed":
      return currentPage({ ...state, notice: message.reason }).update(message);
    case "timer":
      return currentPage(state).update(message);
  }
}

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
function receiveInput(state: State, message: UserMessage): Next {
  const action = message.type === "key" && CONTROL_KEYS.get(message.key);
  if (action) return { state, effects: [{ type: "terminal", action }] };
  return { state: { ...state, typedAhead: [...state.typedAhead, message].slice(0, MAX_TYPED_AHEAD) } };
}

/** Handles queued keys and clicks in order, until one of them has to wait for the server. */
function useTypedAhead(state: State): Next {
  const [message, ...typedAhead] = state.typedAhead;
  // While the server is away its answer may never come, so the queue is still read then, to find a `q`.
  if (!message || (state.isWaiting && state.connection.status === "connected")) return { state };
  // A key must act on the board as it really is. The queue is read again once the room has shown the move that it held.
  if (state.page.type === "room" && state.page.isHolding) return { state, effects: [{ type: "reveal" }] };
  const rest = { ...state, typedAhead };
  return andThen(noteLayoutChange(rest, handle(rest, message)), useTypedAhead);
}

/** Records the time if a step changed what is where on the screen, so that input aimed at the old layout is ignored. */
function noteLayoutChange(before: State, next: Next): Next {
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
  if (isTooSmall(state.display)) return { state };
  if (state.isWaiting)
    return { state: { ...state, notice: "Not done: the server is away. Try again when it is back." } };
  if (!isText && input.type === "key" && /^(?!\p{Script=Latin})\p{L}$/u.test(input.key))
    return { state: { ...state, notice: "The keys are Latin letters. Switch your keyboard's layout." } };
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
  return page.type === "room" && page.room.game?.turn === null ? "result" : page.type;
}

const SMALLEST = { width: 34, height: 13 };

/** The whole screen, as a pure function of the state. It has exactly as many rows as the window. */
export function view(state: State): Row[] {
  const { display } = state;
  const { width, height } = display;
  const rows = isTooSmall(display) ? tooSmall(display) : frame(state, currentPage(state).view());
  return middle(rows, height).map((row) => clip(row, width));
}

/** Whether the window is too small for any page. */
function isTooSmall({ width, height }: Display): boolean {
  return width < SMALLEST.width || height < SMALLEST.height;
}

function tooSmall({ width }: Display): Row[] {
  const needs = `Needs ${SMALLEST.width}x${SMALLEST.height}.`;
  return centreEach(
    [...wrap("Window", width, "bold"), ...wrap("too small.", width, "bold"), ...wrap(needs, width)],
    width,
  );
}

/** A page's two functions, bound to the state. */
interface CurrentPage {
  update(message: PageMessage): Next;
  view(): Content;
}

/** The functions of the page that is showing. */
function currentPage(state: State): CurrentPage {
  const bind = <Own extends Page>(
    own: Own,
    update: (state: State, page: Own, message: PageMessage) => Next,
    view: (state: State, page: Own) => Content,
  ): CurrentPage => ({ update: (message) => update(state, own, message), view: () => view(state, own) });

  const { page } = state;
  switch (page.type) {
    case "home":
      return bind(page, updateHome, viewHome);
    case "help":
      return bind(page, updateHelp, viewHelp);
    case "prompt":
      return bind(page, updatePrompt, viewPrompt);
    case "lobby":
      return bind(page, updateLobby, viewLobby);
    case "room":
      return bind(page, updateRoom, viewRoom);
    case "history":
      return bind(page, updateHistory, viewHistory);
    case "practice":
      return bind(page, updatePractice, viewPractice);
    case "replay":
      return bind(page, updateReplay, viewReplay);
    case "tournament":
      return bind(page, updateTournament, viewTournament);
    case "tournamentGames":
      return bind(page, updateGames, viewGames);
  }
}
