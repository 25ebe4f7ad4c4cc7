// The requests that open, follow and change a tournament. Every game makes three changes, so they go in batches.

import { isDeepStrictEqual } from "node:util";
import type { Request } from "@tictactoe/shared/protocol";
import type { Follower, Handlers } from "../core/followers.js";
import { type Change, unchanged } from "../core/hub.js";
import { openOnce } from "../rooms/handlers.js";
import { findGame } from "../rooms/lists.js";
import { newRoomCode } from "../rooms/room.js";
import { recordView } from "../rooms/view.js";
import { allowing, Refusal } from "../support/errors.js";
import { forAll } from "../support/tasks.js";
import * as changes from "./changes.js";
import {
  entrantOf,
  pairingOf,
  type StoredPairing,
  type Tournament,
  takesEntries,
  tournamentKeyClaim,
} from "./tournament.js";
import type { TournamentServices, Tournaments } from "./tournaments.js";
import { crosstableOf, standingsOf } from "./view.js";

/**
 * The part of a new room that `tournament.enter` counts as. Two newcomers can hold a room open as long as anybody can.
 * Each later game replaces the one before, whose room closes within seconds where an ordinary one stays for a day.
 */
const ENTRY_COST = { first: 1 / 2, later: 1 / 256 };

/** It takes two entrants to start a game. */
const GAMES_PER_ENTRY = 1 / 2;

/** Holds back an `enter` from somebody who is paired, until their game has been looked up: it may be over. */
class UncheckedPairing {
  constructor(readonly pairing: StoredPairing) {}
}

export const TOURNAMENT_HANDLERS: Handlers<Extract<Request["type"], `tournament.${string}`>, TournamentServices> = {
  "tournament.create"(request, asker, { store, rooms, tournaments: { hub } }) {
    const claim = request.key === undefined ? undefined : tournamentKeyClaim(asker.player.id, request.key);
    return openOnce(asker, store.tournaments, claim, async (known) => {
      if (known) {
        return hub
          .changeInBatch(known, { change: unchanged, asker, follows: true })
          .catch(allowing("tournament_not_found"));
      }
      await rooms.requireSpace();
      const code = `T${newRoomCode()}`;
      return hub.withLock(code, (locked) => locked.open(async () => changes.open(code, asker.player, request), asker));
    });
  },

  async "tournament.watch"({ tournament: code }, asker, { tournaments }) {
    asker.quotas.checkFollowing(code);
    await tournaments.hub.changeInBatch(code, { change: tournaments.upToDate, asker, follows: true });
  },

  async "tournament.enter"({ tournament: code }, asker, { tournaments }) {
    const { player, quotas } = asker;
    quotas.checkFollowing(code);
    const connection = tournaments.attendance.idOf(asker);
    let checked: { game: string; settle: Change<Tournament> } | undefined;
    let isCharged = false;
    const change: Change<Tournament> = (stored, context) => {
      const before = checked?.settle(stored, context) ?? stored;
      const pairing = pairingOf(before, player.id);
      if (pairing && pairing.game !== checked?.game) throw new UncheckedPairing(pairing);
      const after = changes.enter(before, player, asker.isHidden ? undefined : connection, context);
      const isNew = !entrantOf(before, player.id);
      const isReadyIn = (tournament: Tournament): boolean => Boolean(entrantOf(tournament, player.id)?.readySince);
      if (!isCharged && (isNew || (isReadyIn(after) && !isReadyIn(before)))) {
        quotas.countNewRoom(isNew ? ENTRY_COST.first : ENTRY_COST.later, GAMES_PER_ENTRY);
        isCharged = true;
      }
      return after;
    };
    for (;;) {
      try {
        await tournaments.hub.changeInBatch(code, { change, asker, follows: true });
        asker.mayGreet = false;
        return;
      } catch (error) {
        if (!(error instanceof UncheckedPairing)) throw error;
        checked = { game: error.pairing.game, settle: await tournaments.settlementOf(error.pairing) };
      }
    }
  },

  async "tournament.withdraw"({ tournament: code, player }, asker, { tournaments, onFault }) {
    const change: Change<Tournament> = (before) => changes.withdraw(before, asker.player, player);
    const after = await tournaments.hub.changeInBatch(code, { change, asker });
    // The asker has been answered. If this fails, the sweep does it.
    await tournaments.resignForWithdrawn(after).catch(onFault);
  },

  async "tournament.replace"({ tournament: code, player, by }, asker, { tournaments, onFault }) {
    let calledOff: StoredPairing | undefined;
    const change: Change<Tournament> = (before) => {
      const after = changes.replace(before, asker.player, player, by);
      calledOff = after === before ? undefined : pairingOf(before, by);
      return after;
    };
    await tournaments.hub.changeInBatch(code, { change, asker });
    // The asker has been answered. If this fails, the game is played out and counts for nobody.
    if (calledOff) await tournaments.callOff(calledOff).catch(onFault);
  },

  "tournament.start": ({ tournament: code }, asker, { tournaments: { hub } }) =>
    hub.changeInBatch(code, { change: (before) => changes.start(before, asker.player), asker }),

  "tournament.finish": ({ tournament: code }, asker, { tournaments: { hub } }) =>
    hub.changeInBatch(code, { change: (before) => changes.finish(before, asker.player), asker }),

  /** An entrant who asked to be ready through this connection no longer is. */
  async "tournament.leave"({ tournament: code }, asker, { tournaments }) {
    const own = tournaments.attendance.idOf(asker);
    await tournaments.hub.withLock(code, (locked) => {
      locked.live.remove(asker);
      return locked.change((before) => changes.markAway(before, (each) => isDeepStrictEqual(own, each)));
    });
    asker.reply({ type: "ok" });
  },

  /** A page of its games, and the asker's own score in it. */
  async "tournament.games"({ tournament: code, limit, before }, asker, services) {
    const { store, rooms, tournaments } = services;
    const tournament = await tournaments.load(code);
    if (before !== undefined && (await findGame(before, services)).tournament !== code) {
      throw new Refusal("game_not_found", `"before" must be the id of a game of that tournament.`);
    }
    const games = await rooms.games.page(() => store.games.inTournament(code, limit, before));
    const { wins = 0, losses = 0, draws = 0 } = standingsOf(tournament).find(({ id }) => id === asker.player.id) ?? {};
    asker.reply({ type: "games", games: games.map(recordView), totals: { wins, losses, draws } });
  },

  async "tournament.crosstable"({ tournament: code }, asker, { tournaments }) {
    asker.reply({ type: "crosstable", points: crosstableOf(await tournaments.load(code)) });
  },
};

/** Forgets a connection that has closed. Whoever was ready through it no longer is. */
export function leaveTournaments(follower: Follower, { tournaments }: TournamentServices): Promise<void> {
  tournaments.attendance.forget(follower);
  return refreshFor(follower, tournaments.hub.unfollowAll(follower), tournaments);
}

/** A hidden connection's player is away, and is back, though not ready, once it is shown. */
export function noteVisibilityInTournaments(follower: Follower, { tournaments }: TournamentServices): Promise<void> {
  const followed = [...follower.following].flatMap((code) => tournaments.hub.live.get(code)?.latest ?? []);
  return refreshFor(follower, followed, tournaments);
}

function refreshFor({ player }: Follower, followed: readonly Tournament[], tournaments: Tournaments): Promise<void> {
  const entered = followed.filter((each) => takesEntries(each) && entrantOf(each, player.id));
  return forAll(entered, ({ code }) => tournaments.refresh(code));
}
