// Deadlines are part of a room's value, so any node can find and judge them. All of this is pure.
import { type ChangeContext, finish } from "./play.js";
import { isComputersTurn, isRunning, isWaitingForMatch, type Room } from "./room.js";

/** How long rooms last without a change. */
export interface Lifetimes {
  /** For a room that is waiting, or whose game is over. */
  readonly idleSeconds: number;
  /** For a room with a running game. */
  readonly abandonedSeconds: number;
}

/** How often a waiting quick match is checked for a player who is no longer connected. */
const MATCH_CHECK_MS = 5000;
/** How long the computer may be to move before its search is presumed lost, and any node starts another. */
const THINKING_CHECK_MS = 2000;

/** When the side to move runs out of time. A turn that an outage cut into starts again when the outage ends. */
function fairDeadline(room: Room, outageEndedAt: number): number | undefined {
  return room.turnEndsAt && Math.max(room.turnEndsAt, outageEndedAt + (room.turnSeconds ?? 0) * 1000);
}

/** Whether the room's clock has run out, or must start again. */
export function isClockDue(room: Room, outageEndedAt: number, now: number): boolean {
  return (
    room.turnEndsAt !== undefined && (room.turnEndsAt <= now || fairDeadline(room, outageEndedAt) !== room.turnEndsAt)
  );
}

/** Settles a clock that is due: it starts again, or the side to move loses. */
export function judgeClock(room: Room, outageEndedAt: number, context: ChangeContext): Room {
  const turnEndsAt = fairDeadline(room, outageEndedAt);
  if (!turnEndsAt || !room.game?.turn) return room;
  return turnEndsAt > context.now
    ? { ...room, turnEndsAt }
    : finish(room, room.game.toGame().forfeit(room.game.turn), "timeout", context);
}

/** When the room closes, unless it changes first. */
export function expiresAt(room: Room, lifetimes: Lifetimes): number {
  return room.updatedAt + 1000 * (isRunning(room) ? lifetimes.abandonedSeconds : lifetimes.idleSeconds);
}

/**
 * When the sweep should next look at the room. It is never further off than the shorter lifetime, so it
 * stays early enough whatever happens to the room, unless `bringsDeadlineForward` says otherwise.
 */
export function nextCheck(room: Room, lifetimes: Lifetimes, now: number): number {
  const routine = isWaitingForMatch(room)
    ? MATCH_CHECK_MS
    : 1000 * Math.min(lifetimes.idleSeconds, lifetimes.abandonedSeconds);
  const turn = isComputersTurn(room) ? now + THINKING_CHECK_MS : room.turnEndsAt;
  return Math.min(turn ?? Infinity, expiresAt(room, lifetimes), now + routine);
}

/** Whether a change needs an earlier check than the one stored. An ordinary move only puts deadlines off. */
export function bringsDeadlineForward(before: Room, after: Room): boolean {
  return isComputersTurn(after) || (after.turnEndsAt ?? Infinity) < (before.turnEndsAt ?? Infinity);
}
