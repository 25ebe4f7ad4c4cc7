// The screen's logic. It is pure: it reads no clock, and does nothing but return a state and a list of effects.
import type { RoomEvent } from "../game/followed-room.js";
import { receiveCoachAnswer } from "./coach-requests.js";
import type { Message, OpenTournament, PageOpener } from "./messages.js";
import { andThen, FIRST_ITEM, openHome, request } from "./navigation.js";
import { currentPage } from "./pages/index.js";
import { openLobby, returnToLobby } from "./pages/lobby.js";
import { openPrompt } from "./pages/prompt.js";
import { followRoom, openRoom } from "./pages/room/page.js";
import { openTournament, receiveNews } from "./pages/tournament/news.js";
import { receiveOwnRooms } from "./pages/unfinished.js";
import { openWhichSeat } from "./pages/which-seat.js";
import type { Next, State } from "./state.js";
import { noteLayoutChange, receiveInput, useTypedAhead } from "./user-input.js";

/** What the screen opens on. `watchLive` shows the lobby until a game is live, and then one live game after another. */
export type Start =
  { type: "home" } | { type: "watchLive" } | { type: "watch"; code: string } | OpenTournament | PageOpener;

/** The part of the first state that comes from outside. */
type Setup = Pick<State, "display" | "now" | "connection" | "sharing" | "resumable" | "choices" | "notice">;

/** The first state, and its effects. */
export function init(setup: Setup, start: Start): Next {
  const state: State = {
    ...setup,
    openingNotice: setup.notice,
    page: { type: "home", selected: FIRST_ITEM },
    ownRooms: [],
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
      return andThen(openLobby(state), (lobby) => ({ state: lobby, effects: [{ type: "watchLiveGames" }] }));
    case "watch":
    case "tournament":
      return request(state, start);
    default:
      return receive(state, start);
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
      return { state: { ...state, connection, resumable, ownRooms: [], lastRoom: undefined, tournament: undefined } };
    }
    case "sharing":
      return { state: { ...state, sharing: message.sharing } };
    case "ownRooms":
      return { state: receiveOwnRooms(state, message.rooms) };
    case "settled":
      return { state: { ...state, isWaiting: false } };

    case "seated":
      if (message.offersOtherSeat) return openPrompt(state, { asks: "otherSeat", room: message.room });
      return openRoom({ ...state, openingNotice: message.notice ?? state.openingNotice }, message.room, "player");
    case "whichSeat":
      return openWhichSeat(state, message.question);
    case "renamed":
      return openHome(state);
    case "watching":
      return openRoom(state, message.room, "spectator");
    case "liveGame":
      return followRoom(state, message.room, "spectator");
    case "liveGameAbandoned":
      return returnToLobby(state);
    case "tournamentOpened":
      return openTournament(state, message.tournament, message.enter);
    case "tournamentNews":
      return receiveNews(state, message.news);

    case "failed":
      return currentPage({ ...state, notice: message.reason }).update(message);
    case "roomEvent": {
      const next = currentPage(trackLastRoom(state, message.event)).update(message);
      const { openingNotice: notice } = state;
      if (!notice || message.event.type !== "snapshot") return next;
      return { ...next, state: { ...next.state, notice, openingNotice: undefined } };
    }
    case "timer":
    case "lobby":
    case "latestGames":
    case "tournamentGames":
    case "hint":
      return currentPage(state).update(message);
    default:
      return receiveCoachAnswer(state, message);
  }
}

/** Keeps `lastRoom` up to date, whichever page is showing. */
function trackLastRoom(state: State, event: RoomEvent): State {
  const { lastRoom } = state;
  if (lastRoom && event.type === "snapshot") return { ...state, lastRoom: { ...lastRoom, room: event.room } };
  if (lastRoom && event.type === "closed")
    return { ...state, lastRoom: { ...lastRoom, isClosed: true, closeReason: event.reason } };
  return state;
}
