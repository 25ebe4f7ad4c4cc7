// The writes that add a room or a tournament, at the version that it has, to a store that has never held it. Each is
// due for an expiry check at once, so the first server plans that with its own lifetimes.

import { nextClockCheck } from "../../clocks/deadlines.js";
import { claimsOf } from "../../model/claims.js";
import { humansIn, type Room } from "../../rooms/room.js";
import { lobbyRankOf, type Write } from "../../rooms/write.js";
import { nextTournamentCheck } from "../../tournaments/deadlines.js";
import type { Tournament } from "../../tournaments/tournament.js";
import type { TournamentWrite } from "../../tournaments/write.js";

/** As the present game time, this makes every check that is not for a deadline due at once. */
const LONG_AGO = 0;

export function firstWrite(room: Room): Write {
  return {
    room,
    players: humansIn(room),
    isUnfinished: !room.game?.isOver,
    lobbyRank: lobbyRankOf(room),
    claims: { takes: claimsOf(room), releases: [] },
    expiryCheckAt: room.updatedAt,
    clockCheckBy: nextClockCheck(room, LONG_AGO),
    startsTurn: undefined,
    archive: undefined,
  };
}

export function firstTournamentWrite(tournament: Tournament): TournamentWrite {
  return {
    tournament,
    rooms: [],
    takes: tournament.keyClaim ? [tournament.keyClaim] : [],
    releases: [],
    expiryCheckAt: tournament.updatedAt,
    clockCheckBy: nextTournamentCheck(tournament, LONG_AGO),
  };
}
