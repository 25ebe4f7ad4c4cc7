import type { AdminResult } from "@tictactoe/shared/protocol/admin";
import { unchanged } from "../live/locked-value.js";
import type { RoomHub } from "../live/room-hub.js";
import type { TournamentHub } from "../live/tournament-hub.js";
import type { Room } from "../rooms/room.js";
import { resignForWithdrawn } from "../services/resignations.js";
import type { AdminStore } from "../store/admin-store.js";
import { forAll, inBatches } from "../support/batches.js";
import { allowing } from "../support/refusal.js";
import { type Tournament, takesPart } from "../tournaments/tournament.js";
import type { Closing } from "./closing.js";
import type { ConnectedPlayers } from "./connected-players.js";
import {
  closesWithOrganiser,
  gameWithout,
  replacementId,
  withdrawErased,
  withoutEntrant,
  withoutOrganiser,
} from "./erasure.js";
import { walk } from "./walk.js";

/** A player who is connected may add more during a pass, so passes go on until one finds nothing, or up to this many. */
const MOST_PASSES = 3;

type Counts = Record<"rooms" | "games" | "tournaments", number>;

/** What `Erasing` works with. */
interface ErasingDependencies {
  readonly tournamentHub: TournamentHub;
  readonly roomHub: RoomHub;
  readonly store: AdminStore;
  readonly closing: Closing;
  readonly connected: ConnectedPlayers;
}

/** Takes a player out of everything that is stored. Each step is safe to repeat, so a second run finishes a first. */
export class Erasing {
  readonly #with: ErasingDependencies;

  constructor(dependencies: ErasingDependencies) {
    this.#with = dependencies;
  }

  async erase(playerId: string): Promise<AdminResult<"admin.erase">> {
    const { store, connected } = this.#with;
    const counts: Counts = { rooms: 0, games: 0, tournaments: 0 };
    // This comes first too, so that the player's clients do not enter their tournaments again.
    await connected.forget(playerId);
    let hasFound = true;
    for (let pass = 0; hasFound && pass < MOST_PASSES; pass++) {
      const before = sumOf(counts);
      await this.#pass(playerId, counts);
      hasFound = sumOf(counts) > before;
    }
    await connected.forget(playerId);
    const records = await store.eraseRecords(playerId);
    return { ...counts, records, stillActive: hasFound, remains: await store.clearDeleted() };
  }

  /** Each step stops what would add to the next: tournaments open rooms, and rooms archive games. */
  async #pass(playerId: string, counts: Counts): Promise<void> {
    const { closing } = this.#with;
    counts.tournaments += await closing.tournamentsOf(playerId, (each) => closesWithOrganiser(each, playerId));
    const newIds = await this.#withdraw(playerId);
    counts.rooms += await closing.roomsOf(playerId);
    counts.games += await this.#eraseGames(playerId, newIds);
    await this.#eraseFromTournaments(playerId, [...newIds.keys()]);
    counts.tournaments += newIds.size;
  }

  /** Withdraws the player everywhere. Returns the id that is to replace theirs in each tournament that names them. */
  async #withdraw(playerId: string): Promise<Map<string, string>> {
    const { tournamentHub, roomHub, store } = this.#with;
    const newIds = new Map<string, string>();
    for await (const codes of walk(store, "tournament", playerId)) {
      const changed: Tournament[] = [];
      await tournamentHub.withEachLock(codes, async (locked) => {
        if (!takesPart(await locked.change(unchanged), playerId)) return;
        changed.push(await locked.change((before) => withdrawErased(before, playerId)));
      });
      await forAll(changed, (tournament) => resignForWithdrawn(roomHub, tournament));
      for (const tournament of changed) newIds.set(tournament.code, replacementId(playerId, tournament));
    }
    return newIds;
  }

  async #eraseGames(playerId: string, newIds: ReadonlyMap<string, string>): Promise<number> {
    const { store } = this.#with;
    const edit = (game: Room): Room | undefined =>
      gameWithout(game, playerId, newIds.get(game.tournament ?? "") ?? replacementId(playerId));
    let count = 0;
    for await (const ids of walk(store, "game", playerId)) {
      await forAll(ids, async (id) => (await store.eraseFromGame(id, playerId, edit)) && count++);
    }
    return count;
  }

  async #eraseFromTournaments(playerId: string, codes: readonly string[]): Promise<void> {
    const change = (before: Tournament): Tournament => withoutOrganiser(withoutEntrant(before, playerId), playerId);
    await inBatches(codes, (code) =>
      this.#with.tournamentHub.change(code, change).catch(allowing("tournament_not_found")),
    );
  }
}

function sumOf({ rooms, games, tournaments }: Counts): number {
  return rooms + games + tournaments;
}
