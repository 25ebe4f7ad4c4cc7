// When a tournament must be looked at though nobody asks: in the clock queue, and in the expiry queue.
import { DAY_MS, type Lifetimes, shortestLifeMs } from "../model/expiry.js";
import { canPair } from "./pairing.js";
import { resignationsDue } from "./rooms.js";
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
  if (now < expiresAt(tournament, lifetimes)) return undefined;
  return tournament.state !== "finished" && tournament.played > 0 ? "finish" : "remove";
}

/** The wall time at which to ask `expiryDue` next. No change rewrites it. Even one kept for ever is looked at daily. */
export function nextTournamentExpiryCheck(tournament: Tournament, lifetimes: TournamentLifetimes, now: number): number {
  const longestWaitMs = tournament.state === "finished" ? DAY_MS : shortestLifeMs(lifetimes);
  return Math.min(expiresAt(tournament, lifetimes), now + longestWaitMs);
}

function expiresAt({ state, played, playing, updatedAt }: Tournament, lifetimes: TournamentLifetimes): number {
  if (playing.length > 0) return Infinity;
  if (state === "finished" && played > 0) return updatedAt + (lifetimes.keepGamesDays || Infinity) * DAY_MS;
  return updatedAt + 1000 * (state === "finished" ? lifetimes.idleSeconds : lifetimes.abandonedSeconds);
}
