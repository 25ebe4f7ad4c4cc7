// A tournament as clients see it. `shared/protocol/messages.ts` has the schema.

import type { Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { formatOf } from "./changes.js";
import { type Entrant, pointsOf, type Tournament } from "./tournament.js";

/** A batch of changes is answered with one version many times over, and sorting 256 entrants is most of the cost. */
const standingsOf = new WeakMap<Tournament, Standing[]>();

/** A tournament at a game time. */
export function tournamentView(tournament: Tournament, gameTime: number): TournamentSnapshot {
  const { code, version, settings, rules, state, played, playing } = tournament;
  const standings = standingsOf.get(tournament) ?? ranked(tournament);
  standingsOf.set(tournament, standings);
  return {
    code,
    version,
    ...settings,
    rules,
    state: state === "finishing" ? "running" : state,
    finishing: state === "finishing" || undefined,
    played,
    total: formatOf(tournament).total(tournament),
    endsInMs: endsInMs(tournament, gameTime),
    standings,
    playing: playing.map(({ room, X, O }) => ({ room, X, O })),
  };
}

/** Equals share a rank, and are listed in order of entry. */
function ranked(tournament: Tournament): Standing[] {
  const { breakTie } = formatOf(tournament);
  const byScore = (a: Entrant, b: Entrant): number => pointsOf(b) - pointsOf(a) || breakTie(a, b);
  let rank = 0;
  return tournament.entrants.toSorted(byScore).map((entrant, index, sorted) => {
    const above = sorted[index - 1];
    if (!above || byScore(above, entrant) !== 0) rank = index + 1;
    const { id, name, wins, draws, losses, faults } = entrant;
    const ready = entrant.queuePlace > 0 || undefined;
    const withdrawn = entrant.withdrawn || undefined;
    return { id, name, points: pointsOf(entrant), wins, draws, losses, faults, ready, withdrawn, rank };
  });
}

function endsInMs({ settings: { seconds }, state, endsAt }: Tournament, gameTime: number): number | undefined {
  if (!seconds) return undefined;
  if (state === "open") return seconds * 1000;
  return state === "running" && endsAt ? Math.floor(Math.max(0, Math.min(endsAt - gameTime, seconds * 1000))) : 0;
}
