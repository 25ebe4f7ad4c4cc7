import type { ParsedRequest } from "@tictactoe/shared/protocol";
import type { Follower } from "../live/follower.js";
import { newTournamentCode } from "../live/ids.js";
import { type Change, unchanged } from "../live/locked-value.js";
import type { RoomHub } from "../live/room-hub.js";
import type { TournamentHub } from "../live/tournament-hub.js";
import { tournamentKeyClaim } from "../model/claims.js";
import type { NewRooms } from "../services/new-rooms.js";
import { resignForWithdrawn } from "../services/resignations.js";
import type { RoomStore } from "../store/room-store.js";
import { allowing } from "../support/refusal.js";
import * as changes from "./changes.js";
import type { TournamentResults } from "./results.js";
import { entrantOf, isReady, type Pairing, pairingOf, type Tournament, takesPart } from "./tournament.js";

/** What `Tournaments` works with. */
interface TournamentsDependencies {
  readonly hub: TournamentHub;
  readonly roomHub: RoomHub;
  readonly store: RoomStore;
  readonly newRooms: NewRooms;
  readonly results: TournamentResults;
  readonly onFault: (error: unknown) => void;
}

/** Holds back an `enter` from somebody who is paired, until their game has been looked up: it may be over. */
class UncheckedPairing {
  constructor(readonly pairing: Pairing) {}
}

/** The requests that open, follow and change tournaments. Each but `leave` replies to the asker with the tournament. */
export class Tournaments {
  readonly #with: TournamentsDependencies;

  constructor(dependencies: TournamentsDependencies) {
    this.#with = dependencies;
  }

  /** The code of the tournament that an earlier request with the same key gave this player, while it lasts. */
  async findByKey(playerId: string, { key }: ParsedRequest<"tournament.create">): Promise<string | undefined> {
    return key === undefined ? undefined : this.#with.store.tournaments.findClaim(tournamentKeyClaim(playerId, key));
  }

  /** `known` is what `findByKey` gave. It tries again whenever another request took the code or the key first. */
  async create(asker: Follower, request: ParsedRequest<"tournament.create">, known: string | undefined): Promise<void> {
    for (let code = known; ; code = await this.findByKey(asker.player.id, request)) {
      const found = code ? this.watch(asker, code).catch(allowing("tournament_not_found")) : this.#open(asker, request);
      if (await found) return;
    }
  }

  watch(asker: Follower, code: string): Promise<Tournament> {
    return this.#with.hub.submit(code, { change: unchanged, asker, follows: true });
  }

  /** `charge` is called once if this makes the asker ready, and may refuse. */
  async enter(asker: Follower, code: string, charge: (isNewcomer: boolean) => void): Promise<void> {
    const { hub, results } = this.#with;
    const { player } = asker;
    let checked: { game: string; settle: Change<Tournament> } | undefined;
    let isCharged = false;
    const change: Change<Tournament> = (stored, context) => {
      const before = checked?.settle(stored, context) ?? stored;
      const pairing = pairingOf(before, player.id);
      if (pairing && pairing.game !== checked?.game) throw new UncheckedPairing(pairing);
      const after = changes.enter(before, player, context);
      if (!isCharged && isReady(after, player.id) && !isReady(before, player.id)) {
        charge(!entrantOf(before, player.id));
        isCharged = true;
      }
      return after;
    };
    for (;;) {
      try {
        await hub.submit(code, { change, asker, follows: true });
        return;
      } catch (error) {
        if (!(error instanceof UncheckedPairing)) throw error;
        checked = { game: error.pairing.game, settle: await results.settlementOf(error.pairing) };
      }
    }
  }

  async withdraw(asker: Follower, { tournament: code, player }: ParsedRequest<"tournament.withdraw">): Promise<void> {
    const { hub, roomHub, onFault } = this.#with;
    const after = await hub.submit(code, { change: (before) => changes.withdraw(before, asker.player, player), asker });
    // The asker has been answered. If this fails, the sweep does it.
    await resignForWithdrawn(roomHub, after).catch(onFault);
  }

  start(asker: Follower, code: string): Promise<Tournament> {
    const change: Change<Tournament> = (before, context) => changes.start(before, asker.player, context);
    return this.#with.hub.submit(code, { change, asker });
  }

  finish(asker: Follower, code: string): Promise<Tournament> {
    return this.#with.hub.submit(code, { change: (before) => changes.finish(before, asker.player), asker });
  }

  /** An entrant who leaves is no longer ready. */
  leave(asker: Follower, code: string): Promise<Tournament> {
    return this.#with.hub.withLock(code, (locked) => {
      locked.unfollow(asker);
      return locked.change((before) => changes.markAway(before, asker.player.id));
    });
  }

  /** Forgets a connection that has closed. Its player is no longer ready, unless another of theirs follows here. */
  async disconnect(follower: Follower): Promise<void> {
    const { hub } = this.#with;
    for (const { code, latest } of hub.values.unfollowAll(follower)) {
      const { id } = follower.player;
      if (!latest || !isReady(latest.value, id)) continue;
      const away = hub.withLock(code, async (locked) => {
        if (!locked.isFollowedBy(id)) await locked.change((before) => changes.markAway(before, id));
      });
      await away.catch(allowing("tournament_not_found"));
    }
  }

  /** Whether there is such a tournament, and the player organises it or has entered it. */
  async takesPart(code: string, playerId: string): Promise<boolean> {
    const found = await this.#with.hub.read(code).catch(allowing("tournament_not_found"));
    return found !== undefined && takesPart(found, playerId);
  }

  async #open(asker: Follower, request: ParsedRequest<"tournament.create">): Promise<Tournament | undefined> {
    const { hub, newRooms } = this.#with;
    await newRooms.requireSpace();
    return hub.withLock(newTournamentCode(), (locked) =>
      locked.open((code, context) => changes.open(code, asker.player, request, context), asker),
    );
  }
}
