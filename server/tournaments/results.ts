import type { Change } from "../live/locked-value.js";
import type { TournamentHub } from "../live/tournament-hub.js";
import { hasTournamentResult, type Room } from "../rooms/room.js";
import type { RoomStore } from "../store/room-store.js";
import { allowing } from "../support/refusal.js";
import { dropPairing, recordResult } from "./changes.js";
import type { Pairing, Tournament } from "./tournament.js";

/** Counts finished games in their tournaments. Recording a result removes its pairing, so it is safe to repeat. */
export class TournamentResults {
  readonly #hub: TournamentHub;
  readonly #store: RoomStore;
  readonly #onFault: (error: unknown) => void;
  readonly #pending = new Set<Promise<unknown>>();

  constructor(hub: TournamentHub, store: RoomStore, onFault: (error: unknown) => void) {
    this.#hub = hub;
    this.#store = store;
    this.#onFault = onFault;
  }

  /** Starts recording a game that has just ended, if it is a tournament's. If that fails, the clock sweep does it. */
  noteEnd(room: Room): void {
    if (!room.tournament) return;
    const recording: Promise<unknown> = this.record(room)
      .catch(this.#onFault)
      .then(() => this.#pending.delete(recording));
    this.#pending.add(recording);
  }

  /** Records a room's result, if it has one for a tournament. Returns whether that was still to be done. */
  async record(room: Room): Promise<boolean> {
    if (!room.tournament || !hasTournamentResult(room)) return false;
    let isNew = false;
    const change: Change<Tournament> = (before) => {
      const after = recordResult(before, room);
      isNew = after !== before;
      return after;
    };
    await this.#hub.submit(room.tournament, { change }).catch(allowing("tournament_not_found"));
    return isNew;
  }

  /** The change that brings a pairing up to date with its game, as the store holds it now. It takes no lock. */
  async settlementOf({ room: code, game }: Pairing): Promise<Change<Tournament>> {
    const room = await this.#store.load(code);
    const found = room?.gameId === game ? room : await this.#store.findGame(game);
    return (tournament) => (found ? recordResult(tournament, found) : dropPairing(tournament, game));
  }

  /** Resolves when the results that are being recorded have been. */
  async finishPending(): Promise<void> {
    await Promise.all(this.#pending);
  }
}
