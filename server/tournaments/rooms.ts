// The rooms of a tournament's games. Each has one game, and stays in the clock queue after it until it is closed.
import type { PlayerSymbol } from "@tictactoe/shared/rules";
import { type ChangeContext, startGame } from "../model/play.js";
import { resign } from "../rooms/changes.js";
import {
  emptyRoom,
  hasTournamentResult,
  type Identity,
  type Room,
  type RoomSettings,
  type Seat,
} from "../rooms/room.js";
import type { Tournament } from "./tournament.js";

/** The least time for which a finished game's room stays. It is shorter than the clock queue's wait for that room. */
const END_SHOWN_MS = 8000;

/** A game in progress that must be resigned for an entrant who has withdrawn. */
interface Resignation {
  readonly room: string;
  readonly game: string;
  readonly player: Identity;
}

/** A new room for two entrants, with its game started. */
export function roomFor(
  tournament: Tournament,
  code: string,
  players: Record<PlayerSymbol, Identity>,
  context: ChangeContext,
): Room {
  const settings: RoomSettings = {
    ...tournament.settings,
    code,
    opponent: "tournament",
    tournament: tournament.code,
    engine: tournament.engine,
  };
  const seat = ({ id, name }: Identity): Seat => ({ id, name, wins: 0 });
  return startGame(emptyRoom(settings, context.now), { X: seat(players.X), O: seat(players.O) }, context);
}

/** The games to end with `resignFor`. While there are any, the tournament stays due in the clock queue. */
export function resignationsDue({ entrants, playing }: Tournament): Resignation[] {
  return entrants
    .filter(({ withdrawn }) => withdrawn)
    .flatMap((player) =>
      playing
        .filter(({ X, O }) => X === player.id || O === player.id)
        .map(({ room, game }) => ({ room, game, player })),
    );
}

/** The change to a room that carries out a resignation. It changes nothing if that game is over, or is not there. */
export function resignFor(room: Room, { game, player }: Resignation, context: ChangeContext): Room {
  return room.gameId === game ? resign(room, player, { type: "resign", room: room.code }, context) : room;
}

/** Whether a tournament's room has shown its game's end for long enough. Record the result before closing it. */
export function hasShownEnd(room: Room, wallTime: number): boolean {
  return hasTournamentResult(room) && wallTime >= room.updatedAt + END_SHOWN_MS;
}
