import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Role } from "../view-models/followed-room.js";
import { isEntrant } from "../view-models/followed-tournament.js";
import { centreOf } from "../view-models/game.js";
import { ReplayModel } from "../view-models/replay.js";
import type { Review } from "../view-models/review.js";
import { firstRoomState } from "../view-models/room.js";
import type { SeatQuestion } from "../view-models/seats.js";
import { mayResume, type Viewpoint } from "../view-models/viewpoint.js";
import type { Effect, Next, Origin, Page, PromptQuestion, ReplayPage, RoomPage, State } from "./state.js";

/** The id of the menu item that is selected at first, so that Enter starts a game. */
export const FIRST_ITEM = "computer";

const ARENA_TICK_MS = 500;

/** Takes a further step from the state that one step led to, and keeps the effects of both. */
export function andThen(first: Next, step: (state: State) => Next): Next {
  const second = step(first.state);
  return { state: second.state, effects: [...(first.effects ?? []), ...(second.effects ?? [])] };
}

/** Replaces the page's state, and nothing else. To go to another page, use `openPage`. */
export function showPage(state: State, page: Page, ...effects: Effect[]): Next {
  return { state: { ...state, page }, effects };
}

/** Goes to a page. What the last page was waiting for is cancelled, and its room and its tournament are left. */
export function openPage(state: State, page: Page, ...effects: Effect[]): Next {
  return andThen(andThen(leaveTournament(state), leaveRoom), (left) =>
    showPage(left, page, { type: "cancelPending" }, ...effects),
  );
}

/** Goes to the menu. */
export function openHome(state: State): Next {
  return openPage(state, { type: "home", selected: FIRST_ITEM });
}

/** Leaves the tournament, if there is one. Until it has finished, its organiser and its entrants can resume it. */
export function leaveTournament(state: State): Next {
  if (!state.tournament) return { state };
  const { snapshot } = state.tournament;
  const { playerId } = state.connection;
  const isTheirs = snapshot.organiser === playerId || isEntrant(snapshot, playerId);
  const resumable = isTheirs && snapshot.state !== "finished" ? [snapshot.code, ...state.resumable] : state.resumable;
  return {
    state: { ...state, resumable, tournament: undefined },
    effects: [{ type: "leaveTournament", code: snapshot.code }],
  };
}

/** Leaves the room that is being followed, if there is one, and notes whether the player can resume it. */
export function leaveRoom(state: State): Next {
  const { lastRoom } = state;
  if (!lastRoom?.isFollowed) return { state };
  const { code, game } = lastRoom.room;
  const isPlayer = lastRoom.playerId !== null;
  const effects: Effect[] = [{ type: "unfollow", leave: code }];
  const isClosed = lastRoom.isClosed || !game;
  const others = state.resumable.filter((each) => each !== code);
  const own = mayResume(lastRoom) && !isClosed ? [code, ...others] : others;
  const resumable = isPlayer ? own : state.resumable;
  const roomInUse = state.roomInUse === code ? undefined : state.roomInUse;
  return { state: { ...state, resumable, roomInUse, lastRoom: { ...lastRoom, isFollowed: false, isClosed } }, effects };
}

/** Asks a question, with an empty field. */
export function openPrompt(state: State, question: PromptQuestion): Next {
  return openPage(state, { ...question, type: "prompt", text: "" });
}

/** Asks who is at this keyboard, with the seat of the name in use selected. */
export function openWhichSeat(state: State, question: SeatQuestion): Next {
  const selected = question.room.players.O?.id === state.connection.playerId ? "O" : "X";
  return openPage(state, { type: "home", selected, question });
}

/** Shows a room and follows it. It cancels nothing, so one live game can give way to the next. */
export function followRoom(state: State, room: RoomSnapshot, role: Role): Next {
  const viewpoint = { room, playerId: role === "player" ? state.connection.playerId : null };
  const page: RoomPage = {
    ...firstRoomState(viewpoint),
    type: "room",
    actions: [],
    cursor: centreOf(room.rules),
    lastMoveAt: 0,
    typed: "",
    openedAt: state.now,
  };
  const lastRoom = { ...viewpoint, isFollowed: true, isClosed: false };
  const playedIn = role === "player" ? [...state.playedIn, room.code] : state.playedIn;
  const following = { ...state, lastRoom, playedIn, roomInUse: room.code };
  return showPage(following, page, { type: "follow", room, role, choices: state.choices });
}

/** Unlike other pages a replay does not leave the room that was showing, or the opponent would be told that the player had gone. */
export function openReplay(state: State, review: Review, origin: Origin): Next {
  const page: ReplayPage = { type: "replay", replay: new ReplayModel(review, state.connection.playerId), origin };
  return showPage({ ...state, notice: undefined }, page, { type: "cancelPending" });
}

/** Goes to the tournament's page. The player's own room is still followed, so that its turn and its result show there. */
export function showTournament(state: State, selected?: string): Next {
  if (!state.tournament) return openHome(state);
  const left = ownGameIn(state) ? { state } : leaveRoom(state);
  return andThen(left, (each) =>
    showPage(each, { type: "tournament", selected }, { type: "cancelPending" }, ...tickArenaClock(each)),
  );
}

/** The timer that has an arena's time left redrawn; nothing if there is none. */
export function tickArenaClock({ tournament }: State): Effect[] {
  return tournament?.endsAt === undefined ? [] : [{ type: "startTimer", name: "clock", ms: ARENA_TICK_MS }];
}

/** Whether a room is one of the games of the tournament that the screen is in. */
export function isInTournament({ tournament }: State, room: RoomSnapshot): boolean {
  return tournament !== undefined && room.tournament === tournament.snapshot.code;
}

/** The player's game in the tournament, running or over, if that is the room which showed last. */
export function ownGameIn(state: State): Viewpoint | undefined {
  const { lastRoom } = state;
  return lastRoom?.playerId && isInTournament(state, lastRoom.room) ? lastRoom : undefined;
}
