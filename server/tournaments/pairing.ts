// The rooms of a tournament's games. It seats any two entrants who are ready; the format says only which two.

import type { Pair } from "@tictactoe/shared/rules";
import { openings } from "../computer/openings.js";
import { nextVersion } from "../core/hub.js";
import type { ChangeContext } from "../core/services.js";
import { emptyRoom, seatFor, startGame } from "../rooms/changes.js";
import { engineFor, type Room } from "../rooms/room.js";
import { formatOf } from "./changes.js";
import { type Opponents, readyInOrder, type Tournament, timesMet } from "./tournament.js";

/** A tournament's next value, and the new rooms that must be stored in the same write. */
export interface Paired {
  readonly tournament: Tournament;
  readonly rooms: readonly Room[];
}

/** Starts every game that can start, up to `limit`. Whoever is left stays ready, and the clock queue comes back to them. */
export function pair(tournament: Tournament, limit: number, newCode: () => string, context: ChangeContext): Paired {
  const chosen = chooseOpponents(tournament, limit, context.gameTime);
  if (chosen.length === 0) return { tournament, rooms: [] };

  const playing = [...tournament.playing];
  const rooms = chosen.map(([x, o]) => {
    let code = newCode();
    while (playing.some(({ room }) => room === code)) code = newCode();
    const room = roomFor(tournament, code, [x, o], context);
    playing.push({ room: code, game: room.game?.id ?? "", X: x.id, O: o.id });
    return room;
  });
  const seated = new Set(chosen.flat());
  const entrants = tournament.entrants.map((each) => (seated.has(each) ? { ...each, readySince: 0 } : each));
  return { tournament: { ...tournament, entrants, playing }, rooms };
}

/** Whether `pair` would start a game at a game time, if it were allowed a room. */
export function canPair(tournament: Tournament, now: number): boolean {
  return chooseOpponents(tournament, 1, now).length > 0;
}

/** Every format serves the longest wait first, so under `concurrency` nobody is passed over for long. */
function chooseOpponents(tournament: Tournament, limit: number, now: number): Opponents[] {
  const { state, settings, playing } = tournament;
  const most = Math.min(limit, (settings.concurrency ?? Infinity) - playing.length);
  const chosen: Opponents[] = [];
  if (state !== "running" || most <= 0) return chosen;
  let ready = readyInOrder(tournament);
  while (chosen.length < most) {
    const next = formatOf(tournament).nextGame(tournament, ready, now);
    if (!next) break;
    chosen.push(next);
    ready = ready.filter((each) => !next.includes(each));
  }
  return chosen;
}

/** A new room for two entrants, with its game started. */
function roomFor(tournament: Tournament, code: string, [x, o]: Opponents, context: ChangeContext): Room {
  const { settings, rules } = tournament;
  const room = emptyRoom(code, { ...settings, opponent: "tournament", tournament: tournament.code, rules });
  const opening = settings.openings && openingFor(tournament, [x, o], code);
  return nextVersion(undefined, startGame(room, { X: seatFor(x), O: seatFor(o) }, context, opening), context);
}

/**
 * Each pair of entrants has its own series of openings, and plays each twice running, once with each as X. Where a
 * pair has no set number of games, every game has an opening of its own.
 */
function openingFor({ code, settings, rules }: Tournament, [x, o]: Opponents, room: string): Pair[] {
  const seed = settings.games ? `${code} ${[x.number, o.number].sort()}` : room;
  let played = settings.games ? timesMet(x, o) : 0;
  for (const opening of openings(engineFor(rules), seed)) {
    if (played < 2) return opening;
    played -= 2;
  }
  return [];
}
