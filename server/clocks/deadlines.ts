// Judges a turn. Its deadline is part of the room's value, so any node can. All of this is pure. Every time here is game time.

import type { Outage, Stay } from "../store/peers.js";
import { extendedEnd, outagesOfStore, pausesOf } from "./outages.js";

/** A move may be this late. That covers the delays which are too short to be seen as outages. */
export const GRACE_MS = 250;
/** Less extra time than this is given without a new version of the room to announce it. */
const WORTH_ANNOUNCING_MS = 1000;
/** Nodes agree on the time far better than this, so a turn that starts later was timed by a wrong clock. */
const FUTURE_MS = 2000;
/** A turn of a human's that has a time limit. */
export interface Turn {
  readonly player: string;
  readonly startedAt: number;
  /** When it ends if there is no outage. */
  readonly endsAt: number;
  /** The same, with the extra time that the room's followers have been told of. */
  readonly announcedEnd: number;
  /** When the room is due in the clock queue. It is before `endsAt` if the other side has less time. */
  readonly dueAt: number;
}

/** What a node knows of the server's faults, and of where a room's players were. */
export interface Evidence {
  /** The time up to which it is complete. */
  readonly asOf: number;
  readonly outages: readonly Outage[];
  /** See `silencesUntil`. */
  readonly silences: readonly Outage[];
  readonly stays: readonly Stay[];
}

/** What becomes of a turn that has been looked at. */
export interface Judgement {
  readonly isLost?: true;
  /** Set if the followers must be told of a new deadline. */
  readonly deadline?: { readonly turnEndsAt: number; readonly extraMs: number | undefined };
  /** When to look again, if the turn goes on. */
  readonly checkAt?: number;
}

/** The side to move loses, or is given the time that outages took, or goes on as it is. */
export function judgeTurn(turn: Turn, evidence: Evidence, now: number): Judgement {
  if (turn.startedAt > now + FUTURE_MS) {
    const turnEndsAt = now + turn.endsAt - turn.startedAt;
    return { deadline: { turnEndsAt, extraMs: undefined }, checkAt: now + turn.dueAt - turn.startedAt + GRACE_MS };
  }

  const { asOf, outages, silences } = evidence;
  const stays = staysOf(turn.player, evidence.stays);
  const possiblePauses = pausesOf(turn.startedAt, stays, [...outages, ...silences]);
  const lostAt = Math.max(
    extendedEnd(turn.startedAt, turn.endsAt + GRACE_MS, possiblePauses),
    turn.announcedEnd + GRACE_MS,
  );
  if (lostAt <= asOf) return { isLost: true };

  // `isQueuedInTime` takes a room to be queued by its deadline, so it must not be put off past one that is still ahead.
  const nextDeadline = [turn.dueAt, turn.endsAt, turn.announcedEnd].find((end) => end > asOf) ?? Infinity;
  const checkAt = Math.min(lostAt, nextDeadline + GRACE_MS);
  const pauses = pausesOf(turn.startedAt, stays, outages);
  // The player's return would cut this pause short, so the extra time is not known yet.
  const ongoing = pauses.find(({ to }) => to > asOf);
  if (ongoing) return { checkAt: Math.min(ongoing.to, checkAt) };
  const end = extendedEnd(turn.startedAt, turn.endsAt, pauses);
  const isNews = end - turn.announcedEnd >= WORTH_ANNOUNCING_MS && end > asOf;
  return isNews
    ? { deadline: { turnEndsAt: turn.endsAt, extraMs: Math.floor(end - turn.endsAt) }, checkAt }
    : { checkAt };
}

/** The deadline to show. It takes a player who is still away to be back `now`, so it never promises too much. */
export function shownEnd(turn: Turn, outages: readonly Outage[], stays: readonly Stay[], now: number): number {
  const own = [...staysOf(turn.player, stays), { node: "", player: turn.player, from: now }];
  return Math.max(turn.announcedEnd, extendedEnd(turn.startedAt, turn.endsAt, pausesOf(turn.startedAt, own, outages)));
}

/** The same turn, if it started no earlier than a given time. */
export function startingBy(turn: Turn, time: number): Turn {
  const endsAt = turn.endsAt + time - turn.startedAt;
  return time > turn.startedAt ? { ...turn, startedAt: time, endsAt } : turn;
}

/** The deadline to show without knowing where the player was: only outages of the whole store count. */
export function listedEnd(turn: Turn, outages: readonly Outage[]): number {
  return Math.max(turn.announcedEnd, extendedEnd(turn.startedAt, turn.endsAt, outagesOfStore(outages)));
}

/** Whether a player is cut off by an outage, or may be. */
export function isCutOff(player: string, { asOf, outages, silences, stays }: Evidence): boolean {
  const pauses = pausesOf(asOf - 1, staysOf(player, stays), [...outages, ...silences]);
  return pauses.some(({ to }) => to >= asOf);
}

/**
 * Whether the room is in the clock queue early enough for its next version too. An ordinary move only puts the
 * deadline off, and so writes no index; the end of `startSeconds` may bring it forward. A room that has been due may
 * have been put off to any time.
 */
export function isQueuedInTime(endBefore: number | undefined, endAfter: number | undefined, now: number): boolean {
  return endBefore !== undefined && endAfter !== undefined && now < endBefore && endBefore <= endAfter;
}

function staysOf(player: string, stays: readonly Stay[]): Stay[] {
  return stays.filter((stay) => stay.player === player);
}
