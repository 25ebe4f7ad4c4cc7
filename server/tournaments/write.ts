// Everything that a store must do for one change of a tournament. It is decided here, and both stores only carry it out.
import type { ChangeContext } from "../model/play.js";
import { planWrite, type Write } from "../rooms/write.js";
import { nextTournamentCheck, nextTournamentExpiryCheck, type TournamentLifetimes } from "./deadlines.js";
import type { Paired } from "./pairing.js";
import type { Tournament } from "./tournament.js";

/**
 * One atomic write. It applies only if the store holds the version before `tournament`'s (or none, for version 1), no
 * room with the code of one of `rooms`, and no other holder of a claim in `takes`.
 */
export interface TournamentWrite {
  readonly tournament: Tournament;
  /** The first versions of the rooms that it has just paired. They take no claims. */
  readonly rooms: readonly Write[];
  /** The claims of a new tournament. It holds them until it is removed, or its organiser is erased. */
  readonly takes: readonly string[];
  readonly releases: readonly string[];
  /** Set for a new tournament: its place in the expiry queue. */
  readonly expiryCheckAt: number | undefined;
  /** Set if the clock queue must bring it up by this time. It may hold an earlier one already. */
  readonly clockCheckBy: number | undefined;
}

/** The deletion of a tournament, if the store still holds this version. */
export interface TournamentRemoval {
  readonly code: string;
  readonly version: number;
  readonly reason: string;
  readonly releases: readonly string[];
}

/** The write that replaces `before` with what `pair` gave, or adds that as a new tournament. */
export function planTournamentWrite(
  before: Tournament | undefined,
  paired: Paired,
  context: ChangeContext,
  lifetimes: TournamentLifetimes,
): TournamentWrite {
  const tournament: Tournament = { ...paired.tournament, version: (before?.version ?? 0) + 1, updatedAt: context.now };
  return {
    tournament,
    rooms: paired.rooms.map((room) => planWrite(undefined, room, context, lifetimes)),
    takes: before ? [] : claimsOf(tournament),
    releases: before && !tournament.keyClaim ? claimsOf(before) : [],
    expiryCheckAt: before ? undefined : nextTournamentExpiryCheck(tournament, lifetimes, context.now),
    clockCheckBy: nextTournamentCheck(tournament, context.gameTime),
  };
}

/** The deletion of a tournament. */
export function planTournamentRemoval(tournament: Tournament, reason: string): TournamentRemoval {
  return { code: tournament.code, version: tournament.version, reason, releases: claimsOf(tournament) };
}

function claimsOf({ keyClaim }: Tournament): string[] {
  return keyClaim ? [keyClaim] : [];
}
