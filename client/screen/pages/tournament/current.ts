// The tournament that the screen is in. It is followed on its own pages, and in the games and replays opened from them.
import type { RoomSnapshot, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { mayEnter, type Part, pairingOf, partOf } from "../../../game/tournament.js";
import type { Viewpoint } from "../../../game/viewpoint.js";
import type { Effect } from "../../messages.js";
import { andThen, leaveRoom, openHome, request, showPage } from "../../navigation.js";
import type { Next, State } from "../../state.js";

/** What is known of it. */
export interface CurrentTournament {
  readonly snapshot: TournamentSnapshot;
  /** When an arena's time is up. */
  readonly endsAt?: number;
  /** The games that are drawn beside the standings. */
  readonly boards: readonly RoomSnapshot[];
}

const CLOCK_TICK_MS = 500;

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
  return tournament?.endsAt === undefined ? [] : [{ type: "startTimer", name: "clock", ms: CLOCK_TICK_MS }];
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

/** Where the player stands. A room tells of its game's end before the tournament does. */
export function ownPart(state: State, snapshot: TournamentSnapshot): Part {
  const { playerId } = state.connection;
  const room = ownGameIn(state)?.room;
  const hasEnded = room?.game?.turn === null && pairingOf(snapshot, playerId)?.room === room.code;
  if (hasEnded) return mayEnter(snapshot) ? "resting" : "done";
  return partOf(snapshot, playerId);
}

/** Enters, or is ready for the next game. */
export function enter(state: State): Next {
  return request(state, { type: "inTournament", action: "enter" });
}
