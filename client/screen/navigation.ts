// The steps that every page's update function is built from.
import { isTournamentCode } from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import { isEntrant } from "../game/tournament.js";
import { mayResume } from "../game/viewpoint.js";
import type { Effect, RequestEffect, ShareEffect } from "./messages.js";
import type { Page } from "./pages/index.js";
import type { Next, State } from "./state.js";

/** Which way each arrow key points. */
export const ARROWS: ReadonlyMap<string, Move> = new Map([
  ["up", { row: -1, col: 0 }],
  ["down", { row: 1, col: 0 }],
  ["left", { row: 0, col: -1 }],
  ["right", { row: 0, col: 1 }],
]);

/** The id of the menu item that is selected at first, so that Enter starts a game. */
export const FIRST_ITEM = "computer";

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

/** Sends a request. Keys wait until it has settled. */
export function request(state: State, effect: RequestEffect | ShareEffect): Next {
  return { state: { ...state, isWaiting: true }, effects: [effect] };
}

/** Returns to the player's seat in a room, or to a tournament. If that fails, it is offered again only if the server still lists it. */
export function resume(state: State, code: string): Next {
  const isListed = state.ownRooms.some((room) => room.code === code);
  const resumable = state.resumable.filter((each) => each !== code || isListed);
  const effect: RequestEffect = isTournamentCode(code)
    ? { type: "tournament", code, enter: false }
    : { type: "resume", code };
  return request({ ...state, resumable }, effect);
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
  const effects: Effect[] = [{ type: "unfollow" }, { type: "leave", code }];
  const isClosed = lastRoom.isClosed || !game;
  const others = state.resumable.filter((each) => each !== code);
  const own = mayResume(lastRoom) && !isClosed ? [code, ...others] : others;
  const resumable = isPlayer ? own : state.resumable;
  return { state: { ...state, resumable, lastRoom: { ...lastRoom, isFollowed: false, isClosed } }, effects };
}
