// Counts, times and short phrases that more than one front end shows.
import type { Timing } from "../view-models/choices.js";

/** Such as `1 game` or `3 games`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Such as `1:05`; `-:--` for a time that is not known. */
export function minutesAndSeconds(seconds: number | undefined): string {
  return seconds === undefined ? "-:--" : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Such as `30 s`, `5 min` or `none`. */
export function clockNameOf(seconds: number | null | undefined): string {
  if (!seconds) return "none";
  return seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

/** Such as `3+2`, as `--clock` takes it, or else the time for a move. */
export function timingNameOf({ turnSeconds, clock }: Partial<Timing>): string {
  return clock ? `${Number((clock.seconds / 60).toFixed(2))}+${clock.increment}` : clockNameOf(turnSeconds);
}

/** Such as `3 min each + 2 s a move`, `30 s a move` or `no clock`. */
export function describeTiming({ turnSeconds, clock }: Partial<Timing>): string {
  if (clock) return `${clockNameOf(clock.seconds)} each${clock.increment ? ` + ${clock.increment} s a move` : ""}`;
  return turnSeconds ? `${clockNameOf(turnSeconds)} a move` : "no clock";
}

/** Comes before the time spent waiting for a quick match. */
export const TIME_WAITED = "You have waited";

export const STOP_LOOKING = "Stop looking";

export const CLOSE_ROOM = "Close this room";

export const NO_MOVES = "No moves yet";
