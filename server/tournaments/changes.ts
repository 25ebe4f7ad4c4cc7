// What each request, and each event, does to a tournament. Each function is pure and safe to repeat: it returns the
// same tournament when there is nothing to change. None of them pairs anybody: `pair` does that, after them.

import { isDeepStrictEqual } from "node:util";
import { MAX_ENTRANTS, type ParsedRequest, TOURNAMENT_CLOCK, type TournamentFormat } from "@tictactoe/shared/protocol";
import type { PlayerSymbol } from "@tictactoe/shared/rules";
import type { Served } from "../clocks/clocks.js";
import { extendedEnd } from "../clocks/outages.js";
import type { Identity } from "../core/followers.js";
import type { ChangeContext } from "../core/services.js";
import { engineFor, isFinished, type Room, winnerOf } from "../rooms/room.js";
import { Refusal } from "../support/errors.js";
import { ARENA } from "./formats/arena.js";
import { ROUND_ROBIN } from "./formats/round-robin.js";
import { SWISS } from "./formats/swiss.js";
import {
  AWAY,
  type ConnectionId,
  distinctName,
  type Entrant,
  entrantOf,
  type Format,
  gamesOf,
  NO_SCORE,
  pairingOf,
  stopPairing,
  type Tournament,
  takesEntries,
  tournamentKeyClaim,
  withEntrant,
} from "./tournament.js";

const FORMATS: Record<TournamentFormat, Format> = { "round-robin": ROUND_ROBIN, arena: ARENA, swiss: SWISS };

export function formatOf({ settings }: Tournament): Format {
  return FORMATS[settings.format];
}

/** A new tournament, with nobody entered. */
export function open(code: string, organiser: Identity, request: ParsedRequest<"tournament.create">): Tournament {
  const { format, clock, key } = request;
  return {
    code,
    version: 0,
    updatedAt: 0,
    settings: {
      title: request.title,
      format,
      organiser: organiser.id,
      turnSeconds: clock ? null : (request.turnSeconds ?? TOURNAMENT_CLOCK.turnSeconds),
      clock,
      startSeconds: request.startSeconds,
      private: request.private,
      ...FORMATS[format].settingsFrom(request),
      concurrency: request.concurrency,
      openings: request.openings === "none" ? undefined : request.openings,
    },
    rules: engineFor(request.rules).rules,
    keyClaim: key === undefined ? undefined : tournamentKeyClaim(organiser.id, key),
    state: "open",
    entrants: [],
    played: 0,
    playing: [],
  };
}

/**
 * Enters a player, or takes them back, ready for one game for as long as a connection lasts. With none, since theirs is
 * hidden, they are only entered. While they are paired it changes nothing.
 */
export function enter(
  tournament: Tournament,
  player: Identity,
  connection: ConnectionId | undefined,
  context: ChangeContext,
): Tournament {
  const entrant = entrantOf(tournament, player.id);
  if (!entrant) return enter(withNewcomer(tournament, player), player, connection, context);
  if (entrant.withdrawn) throw new Refusal("not_allowed", `You have been withdrawn from ${tournament.code} for good.`);
  if (!connection || !takesEntries(tournament) || pairingOf(tournament, player.id)) return tournament;
  if (entrant.readySince > 0 && isDeepStrictEqual(connection, entrant.connection)) return tournament;
  const last = Math.max(...tournament.entrants.map(({ readySince }) => readySince));
  const readySince = entrant.readySince || Math.max(last + 1, Math.floor(context.gameTime));
  return withEntrant(tournament, player.id, { connection, readySince });
}

/** The entrants whose connections have gone are away, and no longer ready. */
export function markAway(tournament: Tournament, isGone: (connection: ConnectionId) => boolean): Tournament {
  return tournament.entrants.reduce(
    (each, { id, connection }) => (connection && isGone(connection) ? withEntrant(each, id, AWAY) : each),
    tournament,
  );
}

/** Takes a player out for good; before the start, without trace. See `resignationsDue` for their game in progress. */
export function withdraw(tournament: Tournament, asker: Identity, playerId: string = asker.id): Tournament {
  if (playerId !== asker.id) requireOrganiser(tournament, asker, "withdraw somebody else");
  const entrant = entrantOf(tournament, playerId);
  if (!entrant || entrant.withdrawn) return tournament;
  requireUnfinished(tournament);
  if (tournament.state === "open") return without(tournament, entrant);
  const leftOut = formatOf(tournament).leavesOut?.(tournament, entrant) || undefined;
  return withEntrant(tournament, playerId, { ...AWAY, withdrawn: true, leftOut });
}

/** Gives an entrant's place, name and score to another, whose own entry goes. So does their first game, if it is on. */
export function replace(tournament: Tournament, asker: Identity, playerId: string, byId: string): Tournament {
  requireOrganiser(tournament, asker, "replace an entrant");
  const [place, by] = [entrantOf(tournament, playerId), entrantOf(tournament, byId)];
  if (by?.formerIds?.includes(playerId)) return tournament;
  requireUnfinished(tournament);
  const refusal = (message: string): Refusal => new Refusal("not_allowed", message);
  if (!place || !by || place === by) {
    throw refusal(`Name two entrants of ${tournament.code}. Whoever takes over a place must enter first.`);
  }
  if (gamesOf(by) > 0 || by.against.size > 0) {
    throw refusal(`${by.name} has finished a game, and so cannot take over a place.`);
  }
  const withdrawn = [place, by].find((each) => each.withdrawn);
  if (withdrawn) throw refusal(`${withdrawn.name} has been withdrawn for good.`);
  const calledOff = pairingOf(tournament, byId);
  const free = calledOff ? dropPairing(tournament, calledOff.game) : tournament;
  if (pairingOf(free, playerId)) throw refusal(`${place.name} is in a game. Try again when it is over.`);
  const formerIds = [...(place.formerIds ?? []), playerId].filter((id) => id !== byId);
  const { connection, readySince } = by;
  const unpaired = formatOf(free).unpair?.(free, by) ?? free;
  return withEntrant(without(unpaired, by), playerId, { id: byId, formerIds, connection, readySince });
}

/** Lets the pairing begin. */
export function start(tournament: Tournament, asker: Identity): Tournament {
  requireOrganiser(tournament, asker, "start it");
  if (tournament.state !== "open") return tournament;
  const entrants = tournament.entrants.map((entrant, number) => ({ ...entrant, number }));
  return { ...tournament, state: "running", entrants };
}

/** Stops the pairing, for the organiser. Before the start that cancels it, and it keeps no entrants. */
export function finish(tournament: Tournament, asker: Identity): Tournament {
  requireOrganiser(tournament, asker, "finish it");
  return stopPairing(tournament.state === "open" ? { ...tournament, entrants: [] } : tournament);
}

/** Gives back the time that outages took, and then does whatever is due, short of starting games. */
export function proceed(changed: Tournament, served: Served, now: number): Tournament {
  let tournament = withOutagesGivenBack(changed, served);
  if (tournament.state === "running") {
    // Only up to `asOf` is every outage known.
    const isTimeUp = (tournament.timer?.to ?? Infinity) <= served.asOf;
    tournament = formatOf(tournament).proceed(tournament, now, isTimeUp);
  }
  const isOver = tournament.state === "finishing" && tournament.playing.length === 0;
  return isOver ? { ...tournament, state: "finished" } : tournament;
}

/** Counts the game of a room, live or archived, if it is over and is still among `playing`. */
export function recordResult(tournament: Tournament, room: Room): Tournament {
  const pairing = tournament.playing.find(({ game }) => game === room.game?.id);
  const [x, o] = pairing ? [entrantOf(tournament, pairing.X), entrantOf(tournament, pairing.O)] : [];
  if (!x || !o || !isFinished(room)) return tournament;
  return {
    ...tournament,
    entrants: tournament.entrants.map((entrant) => {
      if (entrant === x) return scored(x, room, "X", o);
      return entrant === o ? scored(o, room, "O", x) : entrant;
    }),
    played: tournament.played + 1,
    playing: tournament.playing.filter((each) => each !== pairing),
  };
}

/** Forgets a pairing whose room is gone and whose game is not archived. Its players meet again once they are ready. */
export function dropPairing(tournament: Tournament, gameId: string): Tournament {
  const playing = tournament.playing.filter(({ game }) => game !== gameId);
  return playing.length === tournament.playing.length ? tournament : { ...tournament, playing };
}

function withNewcomer(tournament: Tournament, { id, name }: Identity): Tournament {
  const { code, entrants, settings } = tournament;
  if (!takesEntries(tournament)) {
    throw new Refusal("not_allowed", `Tournament ${code} takes no more entries. You can watch it instead.`);
  }
  if (entrants.length >= MAX_ENTRANTS[settings.format]) {
    const message = `Tournament ${code} is full, with ${entrants.length} entrants. You can watch it instead.`;
    throw new Refusal("not_allowed", message);
  }
  const names = entrants.map((each) => each.name);
  const newcomer: Entrant = {
    number: (entrants.at(-1)?.number ?? -1) + 1,
    id,
    name: distinctName(name, names),
    ...NO_SCORE,
    faults: 0,
    against: new Map(),
    readySince: 0,
    withdrawn: false,
    lastOpponent: -1,
    balance: 0,
  };
  return { ...tournament, entrants: [...entrants, newcomer] };
}

function without(tournament: Tournament, entrant: Entrant): Tournament {
  return { ...tournament, entrants: tournament.entrants.filter((each) => each !== entrant) };
}

function withOutagesGivenBack(tournament: Tournament, { outages }: Served): Tournament {
  const { timer } = tournament;
  const to = timer && extendedEnd(timer.from, timer.to, outages);
  if (!to || to === timer.to) return tournament;
  return { ...tournament, timer: { from: Math.max(...outages.map((outage) => outage.to)), to } };
}

function scored(entrant: Entrant, room: Room, symbol: PlayerSymbol, opponent: Entrant): Entrant {
  const winner = winnerOf(room);
  const decided = winner === symbol ? "wins" : "losses";
  const result = winner ? decided : "draws";
  const before = entrant.against.get(opponent.number) ?? NO_SCORE;
  return {
    ...entrant,
    [result]: entrant[result] + 1,
    faults: entrant.faults + (result === "losses" && room.game?.fault ? 1 : 0),
    against: new Map(entrant.against).set(opponent.number, { ...before, [result]: before[result] + 1 }),
    lastOpponent: opponent.number,
    balance: entrant.balance + (symbol === "X" ? 1 : -1),
  };
}

function requireUnfinished({ code, state }: Tournament): void {
  if (state === "finished") throw new Refusal("not_allowed", `Tournament ${code} is over, so its results stand.`);
}

function requireOrganiser({ code, settings }: Tournament, asker: Identity, action: string): void {
  if (asker.id !== settings.organiser) throw new Refusal("not_allowed", `Only the organiser of ${code} can ${action}.`);
}
