// A tournament as clients see it. `shared/protocol/messages.ts` has the schema.

import type { Crosstable, Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { formatOf } from "./changes.js";
import { type Entrant, pointsOf, ranked, type Tournament, takesEntries } from "./tournament.js";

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

/** A row for each entrant, best first. */
export function standingsOf(tournament: Tournament): Standing[] {
  const standings =
    knownStandings.get(tournament) ??
    ranked(tournament, formatOf(tournament)).map(({ entrant, tally, rank }) => {
      const { id, name, faults, withdrawn, leftOut, formerIds } = entrant;
      const status = withdrawn ? { withdrawn, leftOut } : takesEntries(tournament) && statusOf(tournament, entrant);
      return { id, name, ...tally, faults, ...status, formerIds, rank };
    });
  knownStandings.set(tournament, standings);
  return standings;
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
