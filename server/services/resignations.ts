import type { RoomHub } from "../live/room-hub.js";
import { forAll } from "../support/batches.js";
import { allowing } from "../support/refusal.js";
import { resignationsDue, resignFor } from "../tournaments/rooms.js";
import type { Tournament } from "../tournaments/tournament.js";

/** Resigns the games of the entrants who have withdrawn. The tournament's lock must not be held. */
export function resignForWithdrawn(rooms: RoomHub, tournament: Tournament): Promise<void> {
  return forAll(resignationsDue(tournament), (due) =>
    rooms.change(due.room, (room, context) => resignFor(room, due, context)).catch(allowing("room_not_found")),
  );
}
