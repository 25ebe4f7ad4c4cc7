// Everything that a store must do for one change of a tournament, and when it must be looked at again.

import type { ChangeContext } from "../core/services.js";
import { shortestLifeMs } from "../core/sweep.js";
import { roomWrite } from "../rooms/write.js";
import type { Lifetimes, Write } from "../store/store.js";
import { DAY } from "../support/settings.js";
import { canPair, type Paired, resignationsDue } from "./pairing.js";
import { encodeTournament } from "./stored.js";
import type { Tournament } from "./tournament.js";

/** How soon work that was left undone is tried again. */
const RETRY_MS = 2000;
/** How often the games in progress are checked for one whose room has vanished. */
const PAIRINGS_CHECK_MS = 30_000;

/** How long tournaments last without a change. */
export interface TournamentLifetimes extends Lifetimes {
  /** For a finished one. 0 is for ever. */
  readonly keepGamesDays: number;
}

/** The write that replaces `before` with what `pair` gave, or adds that as a new tournament. */
export function tournamentWrite(
  before: Tournament | undefined,
  { tournament, rooms }: Paired,
  context: Pick<ChangeContext, "now" | "gameTime">,
  lifetimes: TournamentLifetimes,
): Write {
  const { code, version, updatedAt, keyClaim } = tournament;
  return {
    code,
    version,
    updatedAt,
    replaces: before?.version ?? 0,
    data: encodeTournament(tournament),
    // It holds its claim until it is removed, or its organiser is erased.
    takes: !before && keyClaim ? [keyClaim] : [],
    releases: before?.keyClaim && !keyClaim ? [before.keyClaim] : [],
    expiryCheckAt: before ? undefined : nextTournamentExpiryCheck(tournament, lifetimes, context.now),
    clockCheckBy: nextTournamentCheck(tournament, context.gameTime),
    rooms: rooms.map((room) => roomWrite(undefined, room, context, lifetimes)),
  };
}

/**
 * The game time at which the clock queue should next bring the tournament up, if at all. The sweep then carries out
 * `resignationsDue`, settles any pairing whose room is finished or gone, and runs `pair`, which also ends an arena.
 */
export function nextTournamentCheck(tournament: Tournament, gameTime: number): number | undefined {
  const { state, endsAt, playing } = tournament;
  const time = Math.min(
    state === "running" ? (endsAt ?? Infinity) : Infinity,
    resignationsDue(tournament).length > 0 || canPair(tournament) ? gameTime + RETRY_MS : Infinity,
    playing.length > 0 ? gameTime + PAIRINGS_CHECK_MS : Infinity,
  );
  return time === Infinity ? undefined : time;
}

/** What is due at a wall time: nothing, `finish` (with `stopPairing`) to keep an idle one's results, or its removal. */
export function expiryDue(
  tournament: Tournament,
  lifetimes: TournamentLifetimes,
  now: number,
): "finish" | "remove" | undefined {
  if (now < tournamentExpiresAt(tournament, lifetimes)) return undefined;
  return tournament.state !== "finished" && tournament.played > 0 ? "finish" : "remove";
}

/** The wall time at which to ask `expiryDue` next. No change rewrites it. Even one kept for ever is looked at daily. */
export function nextTournamentExpiryCheck(tournament: Tournament, lifetimes: TournamentLifetimes, now: number): number {
  const longestWaitMs = tournament.state === "finished" ? DAY * 1000 : shortestLifeMs(lifetimes);
  return Math.min(tournamentExpiresAt(tournament, lifetimes), now + longestWaitMs);
}

function tournamentExpiresAt(
  { state, played, playing, updatedAt }: Tournament,
  lifetimes: TournamentLifetimes,
): number {
  if (playing.length > 0) return Infinity;
  if (state === "finished" && played > 0) return updatedAt + (lifetimes.keepGamesDays || Infinity) * DAY * 1000;
  return updatedAt + 1000 * (state === "finished" ? lifetimes.idleSeconds : lifetimes.abandonedSeconds);
}
