// Rooms and tournaments as a host sees them. `shared/protocol/admin.ts` has the schemas.
import type { AdminRoom, AdminTournament } from "@tictactoe/shared/protocol/admin";
import { isRunning, type Room, type Seat } from "../rooms/room.js";
import type { Tournament } from "../tournaments/tournament.js";

/** `present` is who follows the room, on all nodes. */
export function adminRoomView(room: Room, present: { players: readonly string[]; spectators: number }): AdminRoom {
  const seatView = (seat: Seat | null): AdminRoom["players"]["X"] =>
    seat && { id: seat.id, name: seat.name, connected: seat.id === null || present.players.includes(seat.id) };
  return {
    code: room.code,
    state: room.game ? (isRunning(room) ? "running" : "finished") : "waiting",
    opponent: room.opponent,
    private: room.private,
    tournament: room.tournament,
    players: { X: seatView(room.seats.X), O: seatView(room.seats.O) },
    spectators: present.spectators,
    updatedAt: new Date(room.updatedAt).toISOString(),
  };
}

/** The entrants are only counted, to keep a page small. `tournament.watch` names them. */
export function adminTournamentView(tournament: Tournament): AdminTournament {
  const { code, state, settings, entrants, played, updatedAt } = tournament;
  return {
    code,
    state: state === "finishing" ? "running" : state,
    title: settings.title,
    organiser: settings.organiser,
    entrants: entrants.length,
    played,
    updatedAt: new Date(updatedAt).toISOString(),
  };
}
