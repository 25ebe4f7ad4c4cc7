// Scores and ranks. They are worked out from the tournament alone, so they stay right after its games are pruned.

import { type Entrant, type Format, gamesOf, NO_SCORE, pointsOf, type Tally, type Tournament } from "./tournament.js";

/** Each entrant's tally, in order of entry. Games against those who are left out do not count. */
export function talliesOf(tournament: Tournament, format: Format): Map<Entrant, Tally> {
  const { entrants, lacksPairScores } = tournament;
  const leftOut = entrants.filter((entrant) => entrant.leftOut);
  const forfeits = format.forfeits?.(tournament) ?? [];
  const rows = entrants.map((entrant) => {
    const counted = (result: "wins" | "draws" | "losses"): number =>
      leftOut.reduce((sum, { number }) => sum - (entrant.against.get(number) ?? NO_SCORE)[result], entrant[result]);
    const score = { wins: counted("wins"), draws: counted("draws"), losses: counted("losses") };
    const won = forfeits.filter(({ winner }) => winner === entrant);
    const unplayed = won.reduce((sum, { games }) => sum + games, entrant.awarded ?? 0);
    return { entrant, won, tally: { points: pointsOf(score) + unplayed, ...score, unplayed, tiebreak: 0 } };
  });
  const points = new Map(rows.map(({ entrant, tally }) => [entrant.number, entrant.leftOut ? 0 : tally.points]));
  for (const { entrant, won, tally } of lacksPairScores ? [] : rows) {
    const add = (opponent: number, taken: number): void => {
      tally.tiebreak += format.tiebreak(points.get(opponent) ?? 0, taken);
    };
    for (const [opponent, score] of entrant.against) add(opponent, pointsOf(score));
    for (const { loser, games } of won) add(loser.number, games);
  }
  return new Map(rows.map(({ entrant, tally }) => [entrant, tally]));
}

/** The entrants from first to last. Equals share a rank, and are listed in order of entry. */
export function ranked(tournament: Tournament, format: Format): { entrant: Entrant; tally: Tally; rank: number }[] {
  const rows = [...talliesOf(tournament, format)].map(([entrant, tally]) => ({ entrant, tally, rank: 0 }));
  const { cutShort } = format.progress(tournament, 0);
  const compare = (a: (typeof rows)[number], b: (typeof rows)[number]): number =>
    Number(a.entrant.leftOut ?? false) - Number(b.entrant.leftOut ?? false) ||
    (cutShort && compareUnequalGames(a.tally, b.tally)) ||
    format.compare(a.tally, b.tally);
  for (const [index, row] of rows.sort(compare).entries()) {
    const above = rows[index - 1];
    row.rank = above && compare(above, row) === 0 ? above.rank : index + 1;
  }
  return rows;
}

/** Points would favour whoever had played most, so this goes by wins less losses. Those who never played come last. */
function compareUnequalGames(a: Tally, b: Tally): number {
  return Math.sign(gamesOf(b)) - Math.sign(gamesOf(a)) || b.wins - b.losses - (a.wins - a.losses);
}
