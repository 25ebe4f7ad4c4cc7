import type { RoomSnapshot } from "@tictactoe/shared/protocol";

/** A clock with no more than this left is shown as a warning. */
const LOW_TIME_SECONDS = 5;

/** A running clock, as it is drawn. */
interface ClockReading {
  /** Missing while it is not known. */
  readonly seconds?: number;
  /** How much of the turn's time is left, from 0 to 1. */
  readonly share: number;
  readonly isLow: boolean;
}

/** Reads a room's clock. Without the server there is no telling how it stands, since an outage gives time back. */
export function readClock(
  { game, turnSeconds, startSeconds = 0 }: RoomSnapshot,
  msLeft: number,
  isOnline: boolean,
): ClockReading {
  if (!isOnline) return { share: 0, isLow: false };
  const left = Math.max(0, msLeft) / 1000;
  // Each side's first move has the extra time.
  const whole = (turnSeconds ?? 1) + ((game?.moves.length ?? 0) < 2 ? startSeconds : 0);
  return { seconds: Math.ceil(left), share: Math.min(1, left / whole), isLow: left <= LOW_TIME_SECONDS };
}
