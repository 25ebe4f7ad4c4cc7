// The rooms of a tournament's games. It seats any two entrants who are ready; the format says only which two.

import type { Pair } from "@tictactoe/shared/rules";
import { openings } from "../computer/openings.js";
import type { Identity } from "../core/followers.js";
import { nextVersion } from "../core/hub.js";
import type { ChangeContext } from "../core/services.js";
import { emptyRoom, resign, seatFor, startGame } from "../rooms/changes.js";
import { engineFor, type Room } from "../rooms/room.js";
import { formatOf, passTime } from "./changes.js";
import type { Candidate, Opponents, Tournament } from "./tournament.js";

/** How `pair` may open rooms. */
interface RoomSupply {
  /** The most that it may open. Whoever is left over stays ready, and the clock queue brings the tournament up again. */
  readonly limit: number;
  readonly newCode: () => string;
}

/** A tournament's next value, and the new rooms that must be stored in the same write. */
export interface Paired {
  readonly tournament: Tournament;
  readonly rooms: readonly Room[];
}

/** Starts every game that can start. Run it once after the changes that share a write. It may return the same value. */
export function pair(changed: Tournament, supply: RoomSupply, context: ChangeContext): Paired {
  const tournament = passTime(changed, context);
  const chosen = chooseOpponents(tournament, supply.limit);
  if (chosen.length === 0) return { tournament, rooms: [] };

  const entrants = [...tournament.entrants];
  const playing = [...tournament.playing];
  const rooms = chosen.map(([x, o]) => {
    let code = supply.newCode();
    while (playing.some(({ room }) => room === code)) code = supply.newCode();
    const room = roomFor(tournament, code, [x, o], context);
    playing.push({ room: code, game: room.game?.id ?? "", X: x.entrant.id, O: o.entrant.id });
    for (const { index, entrant } of [x, o]) entrants[index] = { ...entrant, queuePlace: 0 };
    return room;
  });
  return { tournament: { ...tournament, entrants, playing }, rooms };
}

/** Whether `pair` would start a game, if it were allowed a room. */
export function canPair(tournament: Tournament): boolean {
  return chooseOpponents(tournament, 1).length > 0;
}

/** Every format serves the longest wait first, so under `concurrency` nobody is passed over for long. */
function chooseOpponents(tournament: Tournament, limit: number): Opponents[] {
  const { state, settings, playing } = tournament;
  const most = Math.min(limit, (settings.concurrency ?? Infinity) - playing.length);
  const chosen: Opponents[] = [];
  if (state !== "running" || most <= 0) return chosen;
  let ready = readyInOrder(tournament);
  while (chosen.length < most) {
    const next = formatOf(tournament).nextGame(tournament, ready);
    if (!next) break;
    chosen.push(next);
    ready = ready.filter((each) => !next.includes(each));
  }
  return chosen;
}

function readyInOrder({ entrants }: Tournament): Candidate[] {
  const ready: Candidate[] = [];
  for (const [index, entrant] of entrants.entries()) if (entrant.queuePlace > 0) ready.push({ index, entrant });
  return ready.sort((a, b) => a.entrant.queuePlace - b.entrant.queuePlace);
}

/** A new room for two entrants, with its game started. */
function roomFor(tournament: Tournament, code: string, [x, o]: Opponents, context: ChangeContext): Room {
  const { settings, rules } = tournament;
  const { turnSeconds, startSeconds } = settings;
  const room = emptyRoom({
    code,
    opponent: "tournament",
    tournament: tournament.code,
    private: settings.private,
    turnSeconds,
    startSeconds,
    rules,
  });
  const opening = settings.openings && openingFor(tournament, [x, o], code);
  const seats = { X: seatFor(x.entrant), O: seatFor(o.entrant) };
  return nextVersion(undefined, startGame(room, seats, context, opening), context);
}

/**
 * Each pair of entrants has its own series of openings, and plays each twice running, once with each as X. Where the
 * format does not count their games, every game has an opening of its own.
 */
function openingFor(tournament: Tournament, [x, o]: Opponents, room: string): Pair[] {
  const met = formatOf(tournament).timesMet(tournament, x.index, o.index);
  const seed = met === undefined ? room : `${tournament.code} ${[x.index, o.index].sort()}`;
  let played = met ?? 0;
  for (const opening of openings(engineFor(tournament.rules), seed)) {
    if (played < 2) return opening;
    played -= 2;
  }
  return [];
}

/** A game in progress that must be resigned for an entrant who has withdrawn. */
interface Resignation {
  readonly room: string;
  readonly game: string;
  readonly player: Identity;
}

/** The games to end with `resignFor`. While there are any, the tournament stays due in the clock queue. */
export function resignationsDue({ entrants, playing }: Tournament): Resignation[] {
  return entrants
    .filter(({ withdrawn }) => withdrawn)
    .flatMap((player) =>
      playing
        .filter(({ X, O }) => X === player.id || O === player.id)
        .map(({ room, game }) => ({ room, game, player })),
    );
}

/** The change to a room that carries out a resignation. It changes nothing if that game is over, or is not there. */
export function resignFor(room: Room, { game, player }: Resignation, context: ChangeContext): Room {
  return room.game?.id === game ? resign(room, player, { type: "resign", room: room.code }, context) : room;
}
