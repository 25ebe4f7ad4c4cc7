// When a room that nobody uses is closed. Every time here is wall time.
import { isRunning, type Room } from "../rooms/room.js";

/** The unit of `keepGamesDays`. */
export const DAY_MS = 86_400_000;

/** How long rooms last without a change. */
export interface Lifetimes {
  /** For a room that is waiting, or whose game is over. */
  readonly idleSeconds: number;
  /** For a room with a running game. */
  readonly abandonedSeconds: number;
}

/** When the room closes, unless it changes first. */
export function expiresAt(room: Room, lifetimes: Lifetimes): number {
  return room.updatedAt + 1000 * (isRunning(room) ? lifetimes.abandonedSeconds : lifetimes.idleSeconds);
}

/** When to look at the room next. No change can make it expire before then, so no change rewrites this time. */
export function nextExpiryCheck(room: Room, lifetimes: Lifetimes, now: number): number {
  return Math.min(expiresAt(room, lifetimes), now + shortestLifeMs(lifetimes));
}

/** The least time from a change of a room to its expiry. */
export function shortestLifeMs({ idleSeconds, abandonedSeconds }: Lifetimes): number {
  return 1000 * Math.min(idleSeconds, abandonedSeconds);
}

/** Whether checks that were planned with the earlier lifetimes, or with unknown ones, may now come too late. */
export function areShorter(lifetimes: Lifetimes, earlier: Lifetimes | undefined): boolean {
  return (
    !earlier || lifetimes.idleSeconds < earlier.idleSeconds || lifetimes.abandonedSeconds < earlier.abandonedSeconds
  );
}
