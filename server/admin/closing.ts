import { isTournamentCode } from "@tictactoe/shared/protocol";
import type { AdminResult } from "@tictactoe/shared/protocol/admin";
import type { RoomHub } from "../live/room-hub.js";
import type { TournamentHub } from "../live/tournament-hub.js";
import { isRunning, isSeated, type Room } from "../rooms/room.js";
import type { AdminStore } from "../store/admin-store.js";
import { forAll, inBatches } from "../support/batches.js";
import { allowing } from "../support/refusal.js";
import { dropPairing } from "../tournaments/changes.js";
import type { TournamentResults } from "../tournaments/results.js";
import type { Tournament } from "../tournaments/tournament.js";
import { walk } from "./walk.js";

const REASON = "removed";

/** What `Closing` works with. */
export interface ClosingDependencies {
  readonly tournamentHub: TournamentHub;
  readonly roomHub: RoomHub;
  readonly store: AdminStore;
  readonly results: TournamentResults;
}

/** Closes rooms and tournaments for the host. A game in progress is not archived, and counts for nobody. */
export class Closing {
  readonly #with: ClosingDependencies;

  constructor(dependencies: ClosingDependencies) {
    this.#with = dependencies;
  }

  async byCodes(given: readonly string[]): Promise<AdminResult<"admin.close">> {
    const codes = [...new Set(given)];
    const closed = new Set<string>();
    // Rooms go first, because a tournament takes its own with it.
    for (const code of await this.#rooms(codes.filter((each) => !isTournamentCode(each)))) closed.add(code);
    for (const code of await this.#tournaments(codes.filter(isTournamentCode))) closed.add(code);
    return { closed: codes.filter((code) => closed.has(code)), unknown: codes.filter((code) => !closed.has(code)) };
  }

  /** Closes a player's rooms, and the tournaments that they organise, but for finished ones that have results. */
  async ofPlayer(playerId: string): Promise<AdminResult<"admin.closePlayer">> {
    const tournaments = await this.tournamentsOf(
      playerId,
      ({ settings, state, played }) => settings.organiser === playerId && (state !== "finished" || played === 0),
    );
    return { rooms: await this.roomsOf(playerId), tournaments };
  }

  /** Closes every room in which a player has a seat, and returns how many. */
  async roomsOf(playerId: string): Promise<number> {
    let count = 0;
    for await (const codes of walk(this.#with.store, "room", playerId)) {
      count += (await this.#rooms(codes, (room) => isSeated(room, playerId))).length;
    }
    return count;
  }

  /** Closes the chosen ones among the tournaments that name a player, and returns how many. */
  async tournamentsOf(playerId: string, isChosen: (tournament: Tournament) => boolean): Promise<number> {
    let count = 0;
    for await (const codes of walk(this.#with.store, "tournament", playerId)) {
      count += (await this.#tournaments(codes, isChosen)).length;
    }
    return count;
  }

  /** Returns the codes of those that it closed. */
  async #rooms(codes: readonly string[], isChosen: (room: Room) => boolean = () => true): Promise<string[]> {
    const { tournamentHub, roomHub, results } = this.#with;
    const closed: Room[] = [];
    await roomHub.withEachLock(codes, async (locked) => {
      const room = await locked.closeAs(REASON, async (latest) => {
        await results.record(latest);
        return isChosen(latest);
      });
      if (room) closed.push(room);
    });
    await forAll(closed.filter(isRunning), async ({ tournament, gameId }) => {
      if (!tournament) return;
      const change = (before: Tournament): Tournament => dropPairing(before, gameId);
      await tournamentHub.submit(tournament, { change }).catch(allowing("tournament_not_found"));
    });
    return closed.map(({ code }) => code);
  }

  /** The same, for tournaments. Each goes before the rooms of its games, so that it pairs nobody again. */
  async #tournaments(
    codes: readonly string[],
    isChosen: (each: Tournament) => boolean = () => true,
  ): Promise<string[]> {
    const closed: Tournament[] = [];
    await this.#with.tournamentHub.withEachLock(codes, async (locked) => {
      const tournament = await locked.closeAs(REASON, async (latest) => isChosen(latest));
      if (tournament) closed.push(tournament);
    });
    const pairings = closed.flatMap(({ playing }) => playing);
    await inBatches(pairings, ({ room, game }) => this.#rooms([room], ({ gameId }) => gameId === game));
    return closed.map(({ code }) => code);
  }
}
