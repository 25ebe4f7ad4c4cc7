// A tournament as clients see it, as JSON. `shared/protocol/messages.ts` has the schema.
import { encodedOnce, optional, sharedJson } from "../model/json.js";
import { totalOf } from "./formats/round-robin.js";
import { type Entrant, type Pairing, pointsOf, type Tournament } from "./tournament.js";

/** A `TournamentSnapshot`, at a given game time. All but an arena's `endsInMs` is encoded once for each value. */
export function tournamentView(tournament: Tournament, gameTime: number): string {
  return `{${tournamentFields(tournament)}${optional("endsInMs", endsInMs(tournament, gameTime))}}`;
}

const tournamentFields = encodedOnce((tournament: Tournament) => {
  const { code, version, settings, engine, state, played, entrants, playing } = tournament;
  return (
    `"code":"${code}","version":${version},${sharedJson(settings).slice(1, -1)},"rules":${sharedJson(engine.rules)},` +
    `"state":${state === "finishing" ? '"running","finishing":true' : `"${state}"`},` +
    `"played":${played}${optional("total", totalOf(tournament))},` +
    `"standings":[${standings(entrants)}],"playing":[${playing.map(pairingView).join()}]`
  );
});

const standingFields = encodedOnce((entrant: Entrant) => {
  const { id, name, wins, draws, losses, faults } = entrant;
  const ready = entrant.queuePlace > 0 || undefined;
  const withdrawn = entrant.withdrawn || undefined;
  const fields = { id, name, points: pointsOf(entrant), wins, draws, losses, faults, ready, withdrawn };
  return JSON.stringify(fields).slice(1, -1);
});

const pairingView = encodedOnce(({ room, X, O }: Pairing) => JSON.stringify({ room, X, O }));

/** Equals share a rank, and are listed in order of entry. */
function standings(entrants: readonly Entrant[]): string {
  let rank = 0;
  const rows = entrants.toSorted(byScore).map((entrant, index, sorted) => {
    const above = sorted[index - 1];
    if (!above || byScore(above, entrant) !== 0) rank = index + 1;
    return `{${standingFields(entrant)},"rank":${rank}}`;
  });
  return rows.join();
}

function byScore(a: Entrant, b: Entrant): number {
  return pointsOf(b) - pointsOf(a) || b.wins - a.wins;
}

function endsInMs({ settings: { seconds }, state, endsAt }: Tournament, gameTime: number): number | undefined {
  if (!seconds) return undefined;
  if (state === "open") return seconds * 1000;
  return state === "running" && endsAt ? Math.floor(Math.max(0, Math.min(endsAt - gameTime, seconds * 1000))) : 0;
}
