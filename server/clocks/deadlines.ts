// A turn's deadline is part of the room's value, so any node can judge it. Every time here is game time.

import { type ChangeContext, finish } from "../model/play.js";
import { hasTournamentResult, isComputersTurn, isWaitingForMatch, type Room, turnMs } from "../rooms/room.js";
import { extendedEnd, type Outage, outagesOfStore, pausesOf, type Stay } from "./outages.js";

/** A move may be this late. That covers the delays which are too short to be seen as outages. */
const GRACE_MS = 250;
/** Less extra time than this is given without a new version of the room to announce it. */
const WORTH_ANNOUNCING_MS = 1000;
/** Nodes agree on the time far better than this, so a turn that starts later was timed by a wrong clock. */
const FUTURE_MS = 2000;
/** How often a waiting quick match is checked for a player who is no longer connected. */
const MATCH_CHECK_MS = 5000;
/** How long the computer may be to move before its search is presumed lost, and any node starts another. */
const THINKING_CHECK_MS = 2000;
/** How long after a tournament's game its room is looked at, to record a result that a crash lost, and to close it. */
const RESULT_CHECK_MS = 10_000;

/** A turn of a human's that has a time limit. */
export interface Turn {
  readonly player: string;
  readonly startedAt: number;
  /** When it ends if there is no outage. */
  readonly endsAt: number;
  /** The same, with the extra time that the room's followers have been told of. */
  readonly announcedEnd: number;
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

/** What to do with a room whose clock has been looked at. */
interface Judgement {
  /** Its next value, which is the same room if nothing changes. */
  readonly room: Room;
  /** When to look again, if a turn goes on. */
  readonly checkAt?: number;
}

/** The room's turn, if a clock is running. */
export function turnOf(room: Room): Turn | undefined {
  const { turnEndsAt, turnSeconds, extraMs = 0, game, seats } = room;
  if (turnEndsAt === undefined || !turnSeconds || !game?.turn) return undefined;
  const player = seats[game.turn]?.id ?? "";
  return { player, startedAt: turnEndsAt - turnMs(room, game), endsAt: turnEndsAt, announcedEnd: turnEndsAt + extraMs };
}

/** The room with its turn starting no earlier than the time at which a shared store took the write that began it. */
export function withTurnFrom(room: Room, savedAt: number): Room {
  const turn = turnOf(room);
  return turn && savedAt > turn.startedAt ? { ...room, turnEndsAt: turn.endsAt + savedAt - turn.startedAt } : room;
}

/** The side to move loses, or is given the time that outages took, or goes on as it is. */
export function judgeClock(room: Room, evidence: Evidence, context: ChangeContext): Judgement {
  const turn = turnOf(room);
  if (!turn || !room.game?.turn) return { room };
  if (turn.startedAt > context.gameTime + FUTURE_MS) {
    const turnEndsAt = context.gameTime + turn.endsAt - turn.startedAt;
    return { room: { ...room, turnEndsAt, extraMs: undefined }, checkAt: turnEndsAt + GRACE_MS };
  }

  const { asOf, outages, silences } = evidence;
  const stays = staysOf(turn.player, evidence.stays);
  const possiblePauses = pausesOf(turn.startedAt, stays, [...outages, ...silences]);
  const lostAt = Math.max(
    extendedEnd(turn.startedAt, turn.endsAt + GRACE_MS, possiblePauses),
    turn.announcedEnd + GRACE_MS,
  );
  if (lostAt <= asOf) return { room: finish(room, room.game.toGame().forfeit(room.game.turn), "timeout", context) };

  // `isQueuedInTime` takes a room to be queued by its deadline, so it must not be put off past one that is still ahead.
  const nextDeadline = [turn.endsAt, turn.announcedEnd].find((end) => end > asOf) ?? Infinity;
  const checkAt = Math.min(lostAt, nextDeadline + GRACE_MS);
  const pauses = pausesOf(turn.startedAt, stays, outages);
  // The player's return would cut this pause short, so the extra time is not known yet.
  const ongoing = pauses.find(({ to }) => to > asOf);
  if (ongoing) return { room, checkAt: Math.min(ongoing.to, checkAt) };
  const end = extendedEnd(turn.startedAt, turn.endsAt, pauses);
  const isNews = end - turn.announcedEnd >= WORTH_ANNOUNCING_MS && end > asOf;
  return { room: isNews ? { ...room, extraMs: Math.floor(end - turn.endsAt) } : room, checkAt };
}

/** The deadline to show. It takes a player who is still away to be back `now`, so it never promises too much. */
export function shownEnd(turn: Turn, outages: readonly Outage[], stays: readonly Stay[], now: number): number {
  const own = [...staysOf(turn.player, stays), { node: "", player: turn.player, from: now }];
  return Math.max(turn.announcedEnd, extendedEnd(turn.startedAt, turn.endsAt, pausesOf(turn.startedAt, own, outages)));
}

/** The deadline to show without knowing where the player was: only outages of the whole store count. */
export function listedEnd(room: Room, outages: readonly Outage[]): number | undefined {
  const turn = turnOf(room);
  if (!turn) return undefined;
  const pauses = outagesOfStore(outages.filter(({ to }) => to > turn.startedAt));
  return Math.max(turn.announcedEnd, extendedEnd(turn.startedAt, turn.endsAt, pauses));
}

/** Whether a player is cut off by an outage, or may be. */
export function isCutOff(player: string, { asOf, outages, silences, stays }: Evidence): boolean {
  const pauses = pausesOf(asOf - 1, staysOf(player, stays), [...outages, ...silences]);
  return pauses.some(({ to }) => to >= asOf);
}

/** When the clock queue should next bring the room up, if at all. */
export function nextClockCheck(room: Room, now: number): number | undefined {
  if (isWaitingForMatch(room)) return now + MATCH_CHECK_MS;
  if (isComputersTurn(room)) return now + THINKING_CHECK_MS;
  if (hasTournamentResult(room)) return now + RESULT_CHECK_MS;
  return room.turnEndsAt && room.turnEndsAt + (room.extraMs ?? 0) + GRACE_MS;
}

/**
 * Whether the room is in the clock queue early enough for its next version too. An ordinary move only puts the
 * deadline off, and so writes no index; the end of `startSeconds` may bring it forward. A room that has been due may
 * have been put off to any time.
 */
export function isQueuedInTime(before: Room, after: Room, now: number): boolean {
  if (before.turnEndsAt === undefined || after.turnEndsAt === undefined) return false;
  return now < before.turnEndsAt && before.turnEndsAt <= after.turnEndsAt;
}

function staysOf(player: string, stays: readonly Stay[]): Stay[] {
  return stays.filter((stay) => stay.player === player);
}
