// In each round, every entrant plays `games` games against somebody near in points, whom they have not met.

import { usualRounds } from "@tictactoe/shared/protocol";
import blossom from "edmonds-blossom-fixed";
import {
  type Entrant,
  type Format,
  gamesLeft,
  type Opponents,
  pairingOf,
  pointsOf,
  readyInOrder,
  stopPairing,
  type Tournament,
  talliesOf,
  timesMet,
  withEntrant,
  withSymbols,
} from "../tournament.js";

/** More entrants than this are paired in halves, by rank. All the pairs of 256 at once would take 0.3 s. */
const MOST_AT_ONCE = 32;

/** What a pairing costs if it must give somebody one symbol three times more than the other. */
const LOPSIDED_COST = 10_000;

export const SWISS: Format = {
  settingsFrom: ({ games, rounds, waitSeconds }) => ({ games, rounds, waitSeconds }),
  proceed,
  nextGame,
  isDone: ({ settings, round }, { number }) =>
    round !== undefined && round.number === settings.rounds && !round.pairs.some((pair) => pair.includes(number)),
  unpair: (tournament, entrant) =>
    closePairs(
      tournament,
      (pair) => pair.includes(entrant),
      (each) => each !== entrant,
    ),
  // Buchholz: the sum of the opponents' points.
  tiebreak: (points) => points,
  compare: (a, b) => b.points - a.points || b.tiebreak - a.tiebreak,
  progress: (tournament, now) => ({
    round: tournament.round?.number ?? 0,
    rounds: roundsOf(tournament),
    waitEndsInMs: tournament.timer && Math.floor(Math.max(0, tournament.timer.to - now)),
  }),
};

/** Once no game is in play it waits for those who are not ready: first for the rest of the round, then for the next. */
function proceed(before: Tournament, now: number, isTimeUp: boolean): Tournament {
  const isOver = ([a, b]: Opponents): boolean =>
    gamesLeft(before, a, b) === 0 || ((a.withdrawn || b.withdrawn) && !pairingOf(before, a.id));
  const tournament = closePairs(before, isOver, ({ withdrawn }) => !withdrawn);
  const { settings, round, playing } = tournament;
  const ready = readyInOrder(tournament);
  const entered = tournament.entrants.filter(({ withdrawn }) => !withdrawn);
  const timer = { from: now, to: now + (settings.waitSeconds ?? 0) * 1000 };
  const waiting = tournament.timer ? tournament : { ...tournament, timer };
  const notWaiting = tournament.timer ? { ...tournament, timer: undefined } : tournament;

  if (playing.length > 0 || nextGame(tournament, ready)) return notWaiting;
  if (round?.pairs.length) {
    if (ready.length === 0) return notWaiting;
    if (!isTimeUp) return waiting;
    const isReady = (entrant: Entrant): boolean => ready.includes(entrant);
    const forfeited = closePairs(notWaiting, () => true, isReady);
    return proceed(forfeited, now, false);
  }
  if (round && (round.number === settings.rounds || entered.length < 2)) return stopPairing(tournament);
  if (ready.length < 2) return notWaiting;
  if (ready.length < entered.length && !isTimeUp) return waiting;
  const paired = withNextRound(notWaiting, ready);
  // If a round can be paired only with somebody who is not ready, the wait begins again.
  return paired ?? (withNextRound(tournament, entered) ? { ...tournament, timer } : stopPairing(tournament));
}

/** The two of a pair swap symbols after each game. */
function nextGame({ round }: Tournament, ready: readonly Entrant[]): Opponents | undefined {
  for (const { number } of ready) {
    const numbers = round?.pairs.find((pair) => pair.includes(number)) ?? [];
    const [first, second] = numbers.map((each) => ready.find((entrant) => entrant.number === each));
    if (first && second) return timesMet(first, second) % 2 === 0 ? [first, second] : [second, first];
  }
  return undefined;
}

/** Takes the chosen pairs out of the round. The games that they had left are points for those who win by forfeit. */
function closePairs(
  tournament: Tournament,
  isChosen: (pair: Opponents) => boolean,
  winsByForfeit: (entrant: Entrant) => boolean,
): Tournament {
  const { round, entrants } = tournament;
  const byNumber = new Map(entrants.map((each) => [each.number, each]));
  let after = tournament;
  const pairs = round?.pairs.filter((numbers) => {
    const [a, b] = numbers.map((number) => byNumber.get(number));
    if (!a || !b || !isChosen([a, b])) return true;
    const left = gamesLeft(tournament, a, b);
    for (const { id, awarded = 0 } of left > 0 ? [a, b].filter(winsByForfeit) : []) {
      after = withEntrant(after, id, { awarded: awarded + left });
    }
    return false;
  });
  return round && pairs && pairs.length < round.pairs.length ? { ...after, round: { ...round, pairs } } : tournament;
}

/** Pairs some entrants, if that can be done. Of an odd number, the lowest who can be spared and has had no bye gets one. */
function withNextRound(tournament: Tournament, entrants: readonly Entrant[]): Tournament | undefined {
  const { settings, round } = tournament;
  const number = (round?.number ?? 0) + 1;
  const ranked = [...talliesOf(tournament, SWISS)]
    .sort(([, a], [, b]) => SWISS.compare(a, b))
    .flatMap(([entrant]) => (entrants.includes(entrant) ? [entrant] : []));
  const byes = ranked.length % 2 === 0 ? [undefined] : ranked.filter(({ byeRound }) => !byeRound).reverse();
  for (const bye of byes) {
    const rest = ranked.filter((entrant) => entrant !== bye);
    const pairs = pairAll(rest);
    if (!pairs) continue;
    const paired = { ...tournament, settings: { ...settings, rounds: roundsOf(tournament) }, round: { number, pairs } };
    if (!bye) return paired;
    return withEntrant(paired, bye.id, { byeRound: number, awarded: (bye.awarded ?? 0) + (settings.games ?? 0) });
  }
  return undefined;
}

/** Pairs an even number of entrants: the upper and the lower half apart, if they are many and that can be done. */
function pairAll(ranked: readonly Entrant[]): [number, number][] | undefined {
  const half = 2 * Math.round(ranked.length / 4);
  const upper = ranked.length > MOST_AT_ONCE && pairAll(ranked.slice(0, half));
  const lower = upper && pairAll(ranked.slice(half));
  return upper && lower ? [...upper, ...lower] : cheapestPairs(ranked);
}

/** The cheapest way to give every one of some entrants an opponent whom they have not met, if there is any. */
function cheapestPairs(ranked: readonly Entrant[]): [number, number][] | undefined {
  const edges: [number, number, number][] = [];
  for (const [place, entrant] of ranked.entries()) {
    for (const [above, other] of ranked.slice(0, place).entries()) {
      if (!entrant.against.has(other.number)) edges.push([above, place, -costOf(entrant, other)]);
    }
  }
  const partners = blossom(edges, true);
  const pairs = ranked.flatMap((entrant, place): [number, number][] => {
    const partner = partners[place] ?? -1;
    const other = partner > place && ranked[partner];
    if (!other) return [];
    const [x, o] = withSymbols(entrant, other);
    return [[x.number, o.number]];
  });
  return 2 * pairs.length === ranked.length ? pairs : undefined;
}

/** A gap in points costs its square, so that two small gaps are better than a large one. Symbols come after that. */
function costOf(a: Entrant, b: Entrant): number {
  const gap = pointsOf(a) + (a.awarded ?? 0) - pointsOf(b) - (b.awarded ?? 0);
  const clash = Math.max(0, a.balance * b.balance);
  const isLopsided = clash > 0 && Math.min(Math.abs(a.balance), Math.abs(b.balance)) >= 2;
  return 100 * gap ** 2 + (isLopsided ? LOPSIDED_COST : clash);
}

function roundsOf({ settings, entrants }: Tournament): number {
  return settings.rounds ?? usualRounds(entrants.length);
}
