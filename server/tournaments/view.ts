// A tournament as clients see it. `shared/protocol/messages.ts` has the schema.

import type { Crosstable, Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { formatOf } from "./changes.js";
import { type Entrant, gamesOf, pointsOf, type Tournament, takesEntries, talliesOf } from "./tournament.js";

/** A batch of changes is answered with one version many times over, and its standings are most of the cost. */
const knownStandings = new WeakMap<Tournament, Standing[]>();

/** A tournament at a game time. */
export function tournamentView(tournament: Tournament, gameTime: number): TournamentSnapshot {
  const { code, version, settings, rules, state, entrants, played, playing } = tournament;
  return {
    code,
    version,
    ...settings,
    rules,
    state: state === "finishing" ? "running" : state,
    finishing: state === "finishing" || undefined,
    cancelled: (state === "finished" && entrants.length === 0) || undefined,
    played,
    ...formatOf(tournament).progress(tournament, gameTime),
    standings: standingsOf(tournament),
    playing: playing.map(({ room, X, O }) => ({ room, X, O })),
  };
}

/** A row for each entrant, best first. Equals share a rank, and are listed in order of entry. */
export function standingsOf(tournament: Tournament): Standing[] {
  const known = knownStandings.get(tournament);
  if (known) return known;
  const format = formatOf(tournament);
  const standings = [...talliesOf(tournament, format)].map(([entrant, tally]): Standing => {
    const { id, name, faults, withdrawn, leftOut, formerIds } = entrant;
    const status = withdrawn ? { withdrawn, leftOut } : takesEntries(tournament) && statusOf(tournament, entrant);
    return { id, name, ...tally, faults, ...status, formerIds, rank: 0 };
  });
  const { cutShort } = format.progress(tournament, 0);
  const compare = (a: Standing, b: Standing): number =>
    Number(a.leftOut ?? false) - Number(b.leftOut ?? false) ||
    (cutShort && compareUnequalGames(a, b)) ||
    format.compare(a, b);
  for (const [index, row] of standings.sort(compare).entries()) {
    const above = standings[index - 1];
    row.rank = above && compare(above, row) === 0 ? above.rank : index + 1;
  }
  knownStandings.set(tournament, standings);
  return standings;
}

/** Points would favour whoever had played most, so this goes by wins less losses. Those who never played come last. */
function compareUnequalGames(a: Standing, b: Standing): number {
  return Math.sign(gamesOf(b)) - Math.sign(gamesOf(a)) || b.wins - b.losses - (a.wins - a.losses);
}

/** The points that each took from each, in the games that count. */
export function crosstableOf({ entrants, lacksPairScores }: Tournament): Crosstable | undefined {
  const counted = entrants.filter(({ leftOut }) => !leftOut);
  const rowOf = ({ against }: Entrant): [string, number][] =>
    counted.flatMap(({ id, number }) => {
      const score = against.get(number);
      return score ? [[id, pointsOf(score)]] : [];
    });
  if (lacksPairScores) return undefined;
  return Object.fromEntries(entrants.map((entrant) => [entrant.id, Object.fromEntries(rowOf(entrant))]));
}

function statusOf(tournament: Tournament, entrant: Entrant): Partial<Standing> {
  const { state, round } = tournament;
  return {
    ready: entrant.readySince > 0 || undefined,
    away: !entrant.connection || undefined,
    done: (state === "running" && formatOf(tournament).isDone?.(tournament, entrant)) || undefined,
    bye: (round && round.number === entrant.byeRound) || undefined,
  };
}
