// Counts and times, as they are written.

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
