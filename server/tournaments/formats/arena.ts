// Whoever is ready plays, until the time is up.

import { type Candidate, type Format, type Opponents, pointsOf } from "../tournament.js";

export const ARENA: Format = {
  settingsFrom: ({ seconds }) => ({ seconds }),
  nextGame: (_, ready) => nextInArena(ready),
  timesMet: () => undefined,
  total: () => undefined,
  afterGame: (tournament) => tournament,
  afterEntries: (tournament) => tournament,
  breakTie: (a, b) => b.wins - a.wins,
  isConsistent: ({ settings, meetings }) => settings.seconds !== undefined && !settings.games && meetings === "",
};

/**
 * The one who has waited longest, with the nearest to them in points. A game that would give either the same opponent
 * twice running is chosen only if there is no other.
 */
function nextInArena(ready: readonly Candidate[]): Opponents | undefined {
  for (const first of ready) {
    const others = ready.filter((other) => other !== first && !isRepeat(first, other));
    const second = nearest(first, others);
    if (second) return withSymbols(first, second);
  }
  const [first, second] = ready;
  return first && second && withSymbols(first, second);
}

function isRepeat(a: Candidate, b: Candidate): boolean {
  return a.entrant.lastOpponent === b.index || b.entrant.lastOpponent === a.index;
}

function nearest({ entrant }: Candidate, others: readonly Candidate[]): Candidate | undefined {
  const gap = (other: Candidate): number => Math.abs(pointsOf(other.entrant) - pointsOf(entrant));
  return others.reduce((best, other) => (best && gap(best) <= gap(other) ? best : other), others[0]);
}

/** X goes to whoever has had it less. */
function withSymbols(first: Candidate, second: Candidate): Opponents {
  return first.entrant.balance <= second.entrant.balance ? [first, second] : [second, first];
}
