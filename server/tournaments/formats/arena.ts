// Whoever is ready plays, until the time is up.

import {
  type Entrant,
  type Format,
  type Opponents,
  pointsOf,
  readyInOrder,
  SONNEBORN_BERGER,
  stopPairing,
  type Tournament,
  withSymbols,
} from "../tournament.js";

/** How long somebody waits for a new opponent, before they are given their last one again. */
const REMATCH_WAIT_MS = 30_000;

export const ARENA: Format = {
  ...SONNEBORN_BERGER,
  settingsFrom: ({ seconds }) => ({ seconds }),
  proceed(tournament, now, isTimeUp) {
    if (isTimeUp) return stopPairing(tournament);
    return tournament.timer ? tournament : { ...tournament, timer: { from: now, to: now + lengthMs(tournament) } };
  },
  nextGame,
  heldUntil(tournament) {
    const [first, second] = readyInOrder(tournament);
    return first && second && first.readySince + REMATCH_WAIT_MS;
  },
  progress(tournament, now) {
    const left = tournament.state === "open" ? Infinity : (tournament.timer?.to ?? now) - now;
    return { endsInMs: Math.floor(Math.max(0, Math.min(left, lengthMs(tournament)))) };
  },
};

/**
 * The one who has waited longest, with the nearest to them in points. A game that would give either the same opponent
 * twice running is held back for a while, if anybody else is there.
 */
function nextGame({ entrants }: Tournament, ready: readonly Entrant[], now: number): Opponents | undefined {
  for (const first of ready) {
    const others = ready.filter((other) => other !== first && !isRepeat(first, other));
    const gap = (other: Entrant): number => Math.abs(pointsOf(other) - pointsOf(first));
    const nearest = others.reduce((best, other) => (best && gap(best) <= gap(other) ? best : other), others[0]);
    if (nearest) return withSymbols(first, nearest);
  }
  const [first, second] = ready;
  if (!first || !second) return undefined;
  const isAnybodyElse = entrants.some((other) => other.connection && other !== first && other !== second);
  return isAnybodyElse && now < first.readySince + REMATCH_WAIT_MS ? undefined : withSymbols(first, second);
}

function isRepeat(a: Entrant, b: Entrant): boolean {
  return a.lastOpponent === b.number || b.lastOpponent === a.number;
}

function lengthMs({ settings }: Tournament): number {
  return (settings.seconds ?? 0) * 1000;
}
