// What more than one page asks of the server, and where each answer leads.

import { isTournamentCode, type RoomOptions, type RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { RequestError } from "../api/errors.js";
import { REVIEWING } from "../text/review.js";
import { isNotFound, notFoundOf } from "../text/servers.js";
import { emptySeatOf } from "../text/viewpoint.js";
import type { Role } from "../view-models/followed-room.js";
import { mayEnter } from "../view-models/followed-tournament.js";
import { GAMES_TO_LOAD, latestGames } from "../view-models/history.js";
import { isSameServer } from "../view-models/links.js";
import { findSeat, joinRoom, type TakenSeat } from "../view-models/seats.js";
import { TournamentModel } from "../view-models/tournament.js";
import {
  andThen,
  followRoom,
  isInTournament,
  leaveRoom,
  leaveTournament,
  openPage,
  openPrompt,
  openReplay,
  openWhichSeat,
  showTournament,
} from "./navigation.js";
import type { Next, Origin, Session, State, Task } from "./state.js";

const ELSEWHERE = "paste the whole link, or the command with its --server";

/** Runs a task. Keys wait until it has ended. */
export function request(state: State, task: Task): Next {
  return { state: { ...state, isWaiting: true }, effects: [{ type: "task", task, keysWait: true }] };
}

/** A task that leads to no page, since what it changes arrives from a view model. */
export function attempt(run: (session: Session) => unknown): Task {
  return async (session) => void (await run(session));
}

/** Opens the hosted server to the local network or, if it is open, to the next address. */
export function requestSharing(state: State): Next {
  return { state: { ...state, isWaiting: true }, effects: [{ type: "terminal", action: "share" }] };
}

/** Opens a room, and goes to it. */
export function startGame(state: State, options: RoomOptions): Next {
  return request(state, async ({ client }) => {
    const room = await client.create(options);
    return (now) => openRoom(now, room, "player");
  });
}

/** Goes to a room as a spectator. */
export function spectate(state: State, code: string): Next {
  return request({ ...state, roomInUse: code }, watchRoom(code));
}

/** The task of `spectate`. */
export function watchRoom(code: string): Task {
  return async ({ client }) => {
    const room = await client.watch(code, { spectate: true });
    return (state) => openRoom(state, room, "spectator");
  };
}

/** Returns to the player's seat in a room, or to a tournament. If that fails, it is offered again only if the server still lists it. */
export function resume(state: State, code: string): Next {
  const isListed = state.ownRooms.some((room) => room.code === code);
  const resumable = state.resumable.filter((each) => each !== code || isListed);
  if (isTournamentCode(code)) return request({ ...state, resumable }, watchTournament(code, false));
  return request({ ...state, resumable, roomInUse: code }, joinByCode(state, code, false));
}

/** Takes a seat in a room, or asks which one. With `mayOffer`, one's own waiting room offers its other seat. */
export function joinByCode({ playedIn }: State, code: string, mayOffer: boolean): Task {
  return async ({ client, connector, switchTo }) => {
    const seat = await (playedIn.includes(code) ? joinRoom(client, code) : findSeat(connector, client, code));
    if ("empty" in seat) return (state) => openWhichSeat(state, seat);
    const notice = seat.client === client ? undefined : emptySeatOf(seat.client.player.name);
    switchTo(seat.client);
    return (state) => openSeat(state, { room: seat.room, offersOtherSeat: mayOffer && seat.offersOtherSeat, notice });
  };
}

/** Takes a seat that may be another player's of this device, and goes to its room. */
export function takeSeat(state: State, take: (session: Session) => Promise<TakenSeat>): Next {
  return request(state, async (session) => {
    const { client, room } = await take(session);
    session.switchTo(client);
    return (now) => openRoom(now, room, "player");
  });
}

/** A seat that has just been taken, and what to say about it. */
export interface Seated {
  readonly room: RoomSnapshot;
  readonly offersOtherSeat?: boolean;
  readonly notice?: string;
}

/** Goes to a seat's room, or first offers the other seat. */
export function openSeat(state: State, { room, offersOtherSeat, notice }: Seated): Next {
  if (offersOtherSeat) return openPrompt(state, { asks: "otherSeat", room });
  return openRoom({ ...state, openingNotice: notice ?? state.openingNotice }, room, "player");
}

/** Goes to a room that the client has just created, joined or begun to watch, and leaves any other. A seat in a tournament leads into it. */
export function openRoom(state: State, room: RoomSnapshot, role: Role): Next {
  const left = room.code === state.lastRoom?.room.code ? { state } : leaveRoom(state);
  const isInside = isInTournament(state, room);
  const outside = isInside ? left : andThen(left, leaveTournament);
  const cancelled = andThen(outside, (each) => ({ state: each, effects: [{ type: "cancelPending" }] }));
  const shown = andThen(cancelled, (each) => followRoom(each, room, role));
  const code = room.tournament;
  if (isInside || !code || role !== "player") return shown;
  return andThen(shown, (each) => request(each, watchTournament(code, false)));
}

/** Opens a tournament. With `enters` the player enters it too, if it still takes entrants. */
export function watchTournament(code: string, enters: boolean): Task {
  return async ({ client }) => {
    const model = new TournamentModel(client, await client.tournaments.watch(code), enters);
    return (state) => openTournament(state, model);
  };
}

/** Follows a tournament, and shows it unless one of its games is showing. */
function openTournament(before: State, model: TournamentModel): Next {
  const { tournament: snapshot, part } = model.state;
  const resumable = before.resumable.filter((code) => code !== snapshot.code);
  const state = { ...before, resumable, tournament: { model, snapshot, part, boards: [] } };
  const isInGame = state.page.type === "room" && isInTournament(state, state.page.room);
  const followed = andThen(isInGame ? { state } : showTournament(state), (each) => ({
    state: each,
    effects: [{ type: "followTournament", model }],
  }));
  const enter = attempt(() => model.enter());
  return model.takesPart && mayEnter(snapshot) ? andThen(followed, (each) => request(each, enter)) : followed;
}

/** Opens the replay of a game, and says meanwhile that it is being reviewed. */
export function requestReplay(state: State, gameId: string, origin: Origin): Next {
  return request({ ...state, notice: REVIEWING }, loadReplay(gameId, origin));
}

/** The task of `requestReplay`. */
export function loadReplay(gameId: string, origin: Origin): Task {
  return async ({ client }) => {
    const review = await client.review(gameId);
    return (state) => openReplay(state, review, origin);
  };
}

/** Opens the player's past games, with one of them selected. */
export function requestHistory(state: State, selected: number): Next {
  return request(state, async ({ client }) => {
    const history = await latestGames(client, GAMES_TO_LOAD);
    return (now) => openPage(now, { type: "history", history, selected });
  });
}

/**
 * Runs a task on the server that an invitation names, or else on the one in use. If it succeeds, the screen stays there.
 * A refusal that there is no such room or game says which server was asked.
 */
export function onServer(server: string | undefined, task: Task): Task {
  return async (session) => {
    const { client: own, connector } = session;
    const client = !server || isSameServer(server, own.url) ? own : await connector.connect(own.player.name, server);
    let next = client;
    const switchTo = (other: Client): void => {
      next = other;
    };
    const change = await task({ ...session, client, switchTo }).catch(async (error: unknown) => {
      if (client !== own) await client.close();
      throw isNotFound(error) ? new RequestError(error.code, notFoundOf(error, client.url, ELSEWHERE)) : error;
    });
    session.switchTo(next);
    return change;
  };
}
