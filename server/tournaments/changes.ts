// What each request, and each event, does to a tournament. Each function is pure and safe to repeat: it returns the
// same tournament when there is nothing to change. None of them pairs anybody: `pair` does that, after them.

import { MAX_ENTRANTS, type ParsedRequest, type TournamentFormat } from "@tictactoe/shared/protocol";
import type { PlayerSymbol } from "@tictactoe/shared/rules";
import type { Identity } from "../core/followers.js";
import type { ChangeContext } from "../core/services.js";
import { engineFor, isFinished, type Room, winnerOf } from "../rooms/room.js";
import { Refusal } from "../support/errors.js";
import { ARENA } from "./formats/arena.js";
import { ROUND_ROBIN } from "./formats/round-robin.js";
import {
  distinctName,
  type Entrant,
  entrantOf,
  type Format,
  isReady,
  pairingOf,
  type Tournament,
  tournamentKeyClaim,
} from "./tournament.js";

const FORMATS: Record<TournamentFormat, Format> = { "round-robin": ROUND_ROBIN, arena: ARENA };

/** A tournament's format. */
export function formatOf({ settings }: Tournament): Format {
  return FORMATS[settings.format];
}

/** A new tournament, with nobody entered. */
export function open(code: string, organiser: Identity, request: ParsedRequest<"tournament.create">): Tournament {
  const { format, key } = request;
  return {
    code,
    version: 0,
    updatedAt: 0,
    settings: {
      title: request.title,
      format,
      organiser: organiser.id,
      turnSeconds: request.turnSeconds,
      startSeconds: request.startSeconds,
      private: request.private,
      ...FORMATS[format].settingsFrom(request),
      concurrency: request.concurrency,
      openings: request.openings === "none" ? undefined : request.openings,
    },
    rules: engineFor(request.rules).rules,
    keyClaim: key === undefined ? undefined : tournamentKeyClaim(organiser.id, key),
    state: "open",
    endsAt: undefined,
    entrants: [],
    meetings: "",
    played: 0,
    playing: [],
  };
}

/** Enters a player, or takes them back, ready for one game. While they are paired it changes nothing. */
export function enter(tournament: Tournament, player: Identity, context: ChangeContext): Tournament {
  const entrant = entrantOf(tournament, player.id);
  if (entrant?.withdrawn) throw new Refusal("not_allowed", `You have been withdrawn from ${tournament.code} for good.`);
  const current = passTime(tournament, context);
  if (!entrant) return withNewcomer(current, player);
  if (!takesEntries(current) || entrant.queuePlace > 0 || pairingOf(current, player.id)) return current;
  return withEntrant(current, player.id, { queuePlace: nextQueuePlace(current) });
}

/** A player who has stopped following is no longer ready, so their games wait. */
export function markAway(tournament: Tournament, playerId: string): Tournament {
  return isReady(tournament, playerId) ? withEntrant(tournament, playerId, { queuePlace: 0 }) : tournament;
}

/** Takes a player out for good; before the start, without trace. See `resignationsDue` for their game in progress. */
export function withdraw(tournament: Tournament, asker: Identity, playerId: string = asker.id): Tournament {
  if (playerId !== asker.id) requireOrganiser(tournament, asker, "withdraw somebody else");
  const entrant = entrantOf(tournament, playerId);
  if (!entrant || entrant.withdrawn) return tournament;
  if (tournament.state === "finished") {
    throw new Refusal("not_allowed", `Tournament ${tournament.code} is over, so its results stand.`);
  }
  if (tournament.state === "open") {
    const entrants = tournament.entrants.filter((each) => each !== entrant);
    return afterEntries({ ...tournament, entrants });
  }
  return afterEntries(withEntrant(tournament, playerId, { withdrawn: true, queuePlace: 0 }));
}

/** Lets the pairing begin, and starts an arena's time. */
export function start(tournament: Tournament, asker: Identity, context: ChangeContext): Tournament {
  requireOrganiser(tournament, asker, "start it");
  if (tournament.state !== "open") return tournament;
  const { seconds } = tournament.settings;
  return { ...tournament, state: "running", endsAt: seconds && context.gameTime + seconds * 1000 };
}

/** Stops the pairing, for the organiser. It is finished once its games in progress are over. */
export function finish(tournament: Tournament, asker: Identity): Tournament {
  requireOrganiser(tournament, asker, "finish it");
  return stopPairing(tournament);
}

/** The same as `finish`, when the server decides. */
export function stopPairing(tournament: Tournament): Tournament {
  if (!takesEntries(tournament)) return tournament;
  const entrants = tournament.entrants.map((each) => (each.queuePlace > 0 ? { ...each, queuePlace: 0 } : each));
  return finishedIfOver({ ...tournament, state: "finishing", entrants });
}

/** Stops the pairing of an arena whose time is up. `enter` and `pair` do this first. */
export function passTime(tournament: Tournament, { gameTime }: ChangeContext): Tournament {
  return gameTime >= (tournament.endsAt ?? Infinity) ? stopPairing(tournament) : tournament;
}

/** Counts the game of a room, live or archived, if it is over and is still among `playing`. */
export function recordResult(tournament: Tournament, room: Room): Tournament {
  const pairing = tournament.playing.find(({ game }) => game === room.game?.id);
  if (!pairing || !isFinished(room)) return tournament;
  const x = tournament.entrants.findIndex(({ id }) => id === pairing.X);
  const o = tournament.entrants.findIndex(({ id }) => id === pairing.O);
  return finishedIfOver({
    ...formatOf(tournament).afterGame(tournament, x, o),
    entrants: tournament.entrants.map((entrant, index) => {
      if (index === x) return scored(entrant, room, "X", o);
      return index === o ? scored(entrant, room, "O", x) : entrant;
    }),
    played: tournament.played + 1,
    playing: tournament.playing.filter((each) => each !== pairing),
  });
}

/** Forgets a pairing whose room is gone and whose game is not archived. Its players meet again once they are ready. */
export function dropPairing(tournament: Tournament, gameId: string): Tournament {
  const playing = tournament.playing.filter(({ game }) => game !== gameId);
  if (playing.length === tournament.playing.length) return tournament;
  return afterEntries({ ...tournament, playing });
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
    id,
    name: distinctName(name, names),
    wins: 0,
    draws: 0,
    losses: 0,
    faults: 0,
    queuePlace: nextQueuePlace(tournament),
    withdrawn: false,
    lastOpponent: -1,
    balance: 0,
  };
  return afterEntries({ ...tournament, entrants: [...entrants, newcomer] });
}

function afterEntries(tournament: Tournament): Tournament {
  return finishedIfOver(formatOf(tournament).afterEntries(tournament));
}

function withEntrant(tournament: Tournament, playerId: string, fields: Partial<Entrant>): Tournament {
  const entrants = tournament.entrants.map((each) => (each.id === playerId ? { ...each, ...fields } : each));
  return { ...tournament, entrants };
}

function scored(entrant: Entrant, room: Room, symbol: PlayerSymbol, lastOpponent: number): Entrant {
  const after = { ...entrant, lastOpponent, balance: entrant.balance + (symbol === "X" ? 1 : -1) };
  const winner = winnerOf(room);
  if (!winner) return { ...after, draws: entrant.draws + 1 };
  if (winner === symbol) return { ...after, wins: entrant.wins + 1 };
  return { ...after, losses: entrant.losses + 1, faults: entrant.faults + (room.game?.fault ? 1 : 0) };
}

function finishedIfOver(tournament: Tournament): Tournament {
  const { state, playing, played } = tournament;
  if (state === "finishing" && playing.length === 0) return { ...tournament, state: "finished" };
  return state === "running" && played > 0 && played === formatOf(tournament).total(tournament)
    ? stopPairing(tournament)
    : tournament;
}

function takesEntries({ state }: Tournament): boolean {
  return state === "open" || state === "running";
}

function nextQueuePlace({ entrants }: Tournament): number {
  return entrants.reduce((last, { queuePlace }) => Math.max(last, queuePlace), 0) + 1;
}

function requireOrganiser({ code, settings }: Tournament, asker: Identity, action: string): void {
  if (asker.id !== settings.organiser) throw new Refusal("not_allowed", `Only the organiser of ${code} can ${action}.`);
}
