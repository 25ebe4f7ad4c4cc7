import type { GameSnapshot, Level, RoomSnapshot, ServerMessage } from "@tictactoe/shared/protocol";
import type { Move } from "@tictactoe/shared/rules";
import { centreOf } from "../../../game/board.js";
import type { Role, RoomEvent } from "../../../game/followed-room.js";
import { levelToOffer } from "../../../game/next-level.js";
import { NOBODY_AWAY, type PresenceView } from "../../../game/presence.js";
import type { PageMessage } from "../../messages.js";
import { andThen, leaveRoom, leaveTournament, request, showPage } from "../../navigation.js";
import type { Next, State } from "../../state.js";
import { isInTournament, showTournament } from "../tournament/current.js";
import { RESULT_TIMER, receiveEvent, revealHeld, tickClock } from "./events.js";
import { handleInput } from "./input.js";

/** A room, for a player or a spectator. */
export interface RoomPage extends PresenceView {
  readonly type: "room";
  /** The game as drawn. It can be ahead of `room`, which is only replaced once all of a snapshot's steps are shown. */
  readonly game: GameSnapshot | null;
  readonly cursor: Move;
  /** Events that are not shown yet, because the first of them is a move that the computer made too quickly to see. */
  readonly held: readonly RoomEvent[];
  /** When the latest move, or the start of the game, was shown. */
  readonly lastMoveAt: number;
  readonly turnEndsAt?: number;
  /** The latest key during play, and when it was handled. */
  readonly lastKey?: { readonly key: string; readonly at: number };
  /** The coordinate that is being typed, as far as it has come. */
  readonly typed: string;
  /** The question that waits for `y` or `n`. */
  readonly question?: "resign" | "close";
  /** When the page was opened. */
  readonly openedAt: number;
  /** The stronger level that the result offers, after a run of wins. */
  readonly offeredLevel?: Level;
  /** The hint for the board that is showing, if one was asked for. */
  readonly hint?: ServerMessage<"hint">;
  /** Why the room closed, if it has. */
  readonly closeReason?: string;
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
  return andThen(shown, (each) => request(each, { type: "tournament", code, enter: false }));
}

/** Shows a room and follows it. Unlike `openRoom` it cancels nothing, so one live game can give way to the next. */
export function followRoom(state: State, room: RoomSnapshot, role: Role): Next {
  const viewpoint = { room, playerId: role === "player" ? state.connection.playerId : null };
  const page: RoomPage = {
    ...viewpoint,
    type: "room",
    game: room.game,
    cursor: centreOf(room.rules),
    presence: NOBODY_AWAY,
    returned: [],
    held: [],
    lastMoveAt: 0,
    typed: "",
    openedAt: state.now,
  };
  const lastRoom = { ...viewpoint, isFollowed: true, isClosed: false };
  return showPage({ ...state, lastRoom }, page, { type: "follow", room, role });
}

/** Shows what happens in the room, and handles the player's keys and clicks. */
export function updateRoom(state: State, page: RoomPage, message: PageMessage): Next {
  switch (message.type) {
    case "key":
    case "cell":
    case "item":
      return handleInput(state, page, message);
    case "roomEvent":
      return receiveEvent(state, page, message.event);
    case "timer":
      if (message.name === "result") {
        // A replay that has been asked for is about to open.
        if (state.isWaiting) return { state, effects: [RESULT_TIMER] };
        return isInTournament(state, page.room) ? showTournament(state) : { state };
      }
      return message.name === "reveal" ? revealHeld(state, page) : { state, effects: tickClock(page) };
    case "hint": {
      const { hint, version } = message;
      if (version !== page.room.version) return { state };
      return showPage(state, { ...page, hint, cursor: { row: hint.row, col: hint.col } });
    }
    case "latestGames": {
      const { games } = message;
      if (!page.playerId || games[0]?.id !== page.game?.id) return { state };
      return showPage(state, { ...page, offeredLevel: levelToOffer(games, page.playerId) });
    }
    case "failed":
      // The refusal of a key that the end of the game overtook is no longer news.
      return { state: page.game?.turn === null && page.lastKey ? { ...state, notice: undefined } : state };
    default:
      return { state };
  }
}
