// Every pair plays `games` games.

import {
  type Entrant,
  type Forfeit,
  type Format,
  gamesLeft,
  type Opponents,
  pairingOf,
  SONNEBORN_BERGER,
  stopPairing,
  type Tournament,
  timesMet,
} from "../tournament.js";

export const ROUND_ROBIN: Format = {
  ...SONNEBORN_BERGER,
  settingsFrom: ({ games }) => ({ games }),
  proceed(tournament) {
    const { played, total } = progress(tournament);
    return played > 0 && played === total ? stopPairing(tournament) : tournament;
  },
  nextGame,
  isDone: (tournament, entrant) =>
    tournament.entrants.length > 1 &&
    tournament.entrants.every(
      (other) => other === entrant || other.withdrawn || gamesLeft(tournament, entrant, other) <= 0,
    ),
  /** Whoever has played less than half their games is left out. Those against others who are left out do not count. */
  leavesOut({ entrants, settings, lacksPairScores }, entrant) {
    const opponents = entrants.filter((other) => other !== entrant && !other.leftOut);
    const played = opponents.reduce((sum, other) => sum + timesMet(entrant, other), 0);
    return !lacksPairScores && 2 * played < opponents.length * (settings.games ?? 0);
  },
  forfeits,
  progress,
};

/** The one who has waited longest and has an opponent among `ready`, with whichever of those they have met least. */
function nextGame({ settings }: Tournament, ready: readonly Entrant[]): Opponents | undefined {
  for (const [place, first] of ready.entries()) {
    const met = (other: Entrant): number => timesMet(first, other);
    const others = ready.slice(place + 1).filter((other) => met(other) < (settings.games ?? 0));
    const [second] = others.sort((a, b) => met(a) - met(b));
    if (second) return isX(first.number, second.number, met(second)) ? [first, second] : [second, first];
  }
  return undefined;
}

/** Every game that a withdrawn entrant owes, except one in progress. */
function forfeits(tournament: Tournament): Forfeit[] {
  const { entrants } = tournament;
  return entrants
    .filter(({ withdrawn }) => withdrawn)
    .flatMap((loser) => {
      const pairing = pairingOf(tournament, loser.id);
      // Two who have both withdrawn are listed once.
      const others = entrants.filter((other) => !other.withdrawn || other.number > loser.number);
      return others.map((other) => ({
        loser,
        winner: other.withdrawn || loser.leftOut ? undefined : other,
        games: gamesLeft(tournament, loser, other) - (pairing?.X === other.id || pairing?.O === other.id ? 1 : 0),
      }));
    })
    .filter(({ games }) => games > 0);
}

function progress(tournament: Tournament): { played: number; total: number; unplayed?: number; cutShort?: true } {
  const { settings, state, entrants, lacksPairScores } = tournament;
  const unplayed = forfeits(tournament).reduce((sum, { games }) => sum + games, 0);
  const played = tournament.played + unplayed;
  const total = ((settings.games ?? 0) * entrants.length * Math.max(0, entrants.length - 1)) / 2;
  const cutShort = (state === "finished" && played < total && !lacksPairScores) || undefined;
  return { played, total, unplayed: unplayed || undefined, cutShort };
}

/** A pair swaps symbols after each game. Who starts goes by parity, so everybody starts against half of the others. */
function isX(own: number, other: number, met: number): boolean {
  return (own + other + met) % 2 === (own < other ? 1 : 0);
}
