import { forAll } from "../batches.js";
import type { RoomHub } from "../live/room-hub.js";
import { resignationsDue, resignFor } from "../model/tournament/rooms.js";
import type { Tournament } from "../model/tournament/tournament.js";
import { allowing } from "../refusal.js";

/** Resigns the games of the entrants who have withdrawn. The tournament's lock must not be held. */
export function resignForWithdrawn(rooms: RoomHub, tournament: Tournament): Promise<void> {
  return forAll(resignationsDue(tournament), (due) =>
    rooms.change(due.room, (room, context) => resignFor(room, due, context)).catch(allowing("room_not_found")),
  );
}
