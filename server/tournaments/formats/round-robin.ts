// Every pair plays `games` games. `meetings` has one base-36 digit for each pair, in the order (0,1), (0,2), (1,2),
// (0,3) and so on, so a late entrant only adds to its end.

import {
  type Candidate,
  type Entrant,
  type Format,
  type Opponents,
  pairingOf,
  type Tournament,
} from "../tournament.js";

const RADIX = 36;
const DIGIT_0 = "0".charCodeAt(0);
const LETTER_A = "a".charCodeAt(0);

export const ROUND_ROBIN: Format = {
  settingsFrom: ({ games }) => ({ games }),
  nextGame: nextInRoundRobin,
  timesMet: ({ meetings }, a, b) => timesMet(meetings, a, b),
  total: ({ settings, entrants }) => (settings.games ?? 0) * pairsAmong(entrants.length),
  afterGame: (tournament, x, o) => ({ ...tournament, meetings: withMeetings(tournament.meetings, x, o, 1) }),
  afterEntries(tournament) {
    const pairs = pairsAmong(tournament.entrants.length);
    return withForfeits({ ...tournament, meetings: tournament.meetings.padEnd(pairs, "0").slice(0, pairs) });
  },
  breakTie: (a, b) => b.wins - a.wins,
  isConsistent: ({ settings, entrants, meetings }) =>
    settings.games !== undefined && !settings.seconds && meetings.length === pairsAmong(entrants.length),
};

/** How many pairs there are among some entrants. */
function pairsAmong(entrants: number): number {
  return (entrants * Math.max(0, entrants - 1)) / 2;
}

/** `meetings` with more games counted for the entrants at two indexes. */
function withMeetings(meetings: string, a: number, b: number, added: number): string {
  const at = placeOf(a, b);
  return meetings.slice(0, at) + (timesMet(meetings, a, b) + added).toString(RADIX) + meetings.slice(at + 1);
}

/** The one who has waited longest and has an opponent among `ready`, with whichever of those they have met least. */
function nextInRoundRobin(tournament: Tournament, ready: readonly Candidate[]): Opponents | undefined {
  const { meetings, entrants, settings } = tournament;
  const games = settings.games ?? 0;
  const owing = ready.filter(({ entrant }) => gamesOf(entrant) < games * (entrants.length - 1));
  for (const [place, first] of owing.entries()) {
    let second: Candidate | undefined;
    let fewest = games;
    for (const other of owing.slice(place + 1)) {
      const met = timesMet(meetings, first.index, other.index);
      if (met >= fewest) continue;
      second = other;
      fewest = met;
    }
    if (second) return isX(first.index, second.index, fewest) ? [first, second] : [second, first];
  }
  return undefined;
}

/** Counts every game that a withdrawn entrant owes, except one in progress, as their loss. */
function withForfeits(tournament: Tournament): Tournament {
  const { games } = tournament.settings;
  if (!games || tournament.state !== "running") return tournament;
  const entrants = [...tournament.entrants];
  let { meetings, played } = tournament;
  const count = (index: number, owed: number): void => {
    const entrant = entrants[index];
    if (entrant?.withdrawn) entrants[index] = { ...entrant, losses: entrant.losses + owed };
    else if (entrant) entrants[index] = { ...entrant, wins: entrant.wins + owed };
  };
  for (const [a, { id, withdrawn }] of tournament.entrants.entries()) {
    if (!withdrawn) continue;
    const pairing = pairingOf(tournament, id);
    for (const [b, other] of tournament.entrants.entries()) {
      if (a === b) continue;
      const inProgress = pairing?.X === other.id || pairing?.O === other.id ? 1 : 0;
      const owed = games - timesMet(meetings, a, b) - inProgress;
      if (owed <= 0) continue;
      count(a, owed);
      count(b, owed);
      meetings = withMeetings(meetings, a, b, owed);
      played += owed;
    }
  }
  return { ...tournament, entrants, meetings, played };
}

/** A pair swaps symbols after each game. Who starts goes by parity, so everybody starts against half of the others. */
function isX(own: number, other: number, met: number): boolean {
  return (own + other + met) % 2 === (own < other ? 1 : 0);
}

function gamesOf({ wins, draws, losses }: Entrant): number {
  return wins + draws + losses;
}

/** Near the end, every write asks this of most pairs, so it avoids `parseInt`. */
function timesMet(meetings: string, a: number, b: number): number {
  const code = meetings.charCodeAt(placeOf(a, b));
  return code < LETTER_A ? code - DIGIT_0 : code - LETTER_A + 10;
}

function placeOf(a: number, b: number): number {
  return pairsAmong(Math.max(a, b)) + Math.min(a, b);
}
