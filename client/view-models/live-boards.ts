import type { RoomSnapshot, TournamentSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { ignoreFailure } from "./failures.js";
import { pairingOf } from "./followed-tournament.js";
import { Model } from "./model.js";
import type { TournamentModel } from "./tournament.js";

/** The boards are redrawn no more often than this, however fast the games are. */
const REFRESH_MS = 200;
/** How long a finished game keeps its place. */
const END_SHOWN_MS = 2000;

/** A place for one board. `room` is still the game before until the `watch` of `code` is answered. */
interface Slot {
  code: string;
  room?: RoomSnapshot;
  endedAt?: number;
}

/** Follows a few of a tournament's games as a spectator, the leaders' first. Each keeps its place until it has ended. */
export class LiveBoards extends Model<{ readonly rooms: readonly RoomSnapshot[] }> {
  readonly #client: Client;
  readonly #tournament: TournamentModel;
  readonly #isOpen: (code: string) => boolean;
  readonly #slots: Slot[] = [];
  #count = 0;
  #timer: ReturnType<typeof setInterval> | undefined;

  /** `isOpen` says whether the front end has a room open, or has asked for it. Such a room is not left here. */
  constructor(tournament: TournamentModel, isOpen: (code: string) => boolean) {
    super({ rooms: [] });
    this.#client = tournament.client;
    this.#tournament = tournament;
    this.#isOpen = isOpen;
  }

  /** Sets how many games are followed. With 0, nothing is left running. */
  show(count: number): void {
    if (count === this.#count) return;
    this.#count = count;
    for (const { code } of this.#slots.splice(count)) this.#leave(code);
    clearInterval(this.#timer);
    if (count > 0) this.#timer = setInterval(() => this.#refresh(), REFRESH_MS);
  }

  #refresh(): void {
    const now = Date.now();
    const { playing } = this.#tournament.state.tournament;
    const waiting = this.#unshownRooms();
    for (const slot of [...this.#slots]) {
      slot.room = this.#client.room(slot.code) ?? slot.room;
      if (!playing.some(({ room }) => room === slot.code)) slot.endedAt ??= now;
      if (now - (slot.endedAt ?? now) < END_SHOWN_MS) continue;
      this.#leave(slot.code);
      const next = waiting.shift();
      if (next) void this.#watch(Object.assign(slot, { code: next, endedAt: undefined }));
      else this.#slots.splice(this.#slots.indexOf(slot), 1);
    }
    for (const code of waiting.slice(0, this.#count - this.#slots.length)) {
      const slot = { code };
      this.#slots.push(slot);
      void this.#watch(slot);
    }
    const rooms = this.#slots.flatMap(({ room }) => room ?? []);
    const shown = this.state.rooms;
    if (rooms.length !== shown.length || rooms.some((room, index) => room !== shown[index])) this.update({ rooms });
  }

  #isInUse(code: string): boolean {
    const { takesPart, state } = this.#tournament;
    return this.#isOpen(code) || (takesPart && code === pairingOf(state.tournament, this.#client.player.id)?.room);
  }

  #unshownRooms(): string[] {
    const { playing, standings } = this.#tournament.state.tournament;
    const roomOf = new Map(playing.flatMap(({ room, X, O }) => [[X, room] as const, [O, room] as const]));
    const byRank = new Set(standings.flatMap(({ id }) => roomOf.get(id) ?? []));
    return [...byRank].filter((code) => !this.#slots.some((slot) => slot.code === code) && !this.#isInUse(code));
  }

  /** A game that cannot be followed is not drawn. */
  async #watch(slot: Slot): Promise<void> {
    const { code } = slot;
    const room = await this.#client.watch(code, { spectate: true }).catch(ignoreFailure);
    if (!room && slot.code === code) slot.room = undefined;
    if (room && !this.#slots.some((each) => each.code === code)) this.#leave(code);
  }

  #leave(code: string): void {
    if (!this.#isInUse(code)) void this.#client.leave(code).catch(ignoreFailure);
  }
}

/** How many games a tournament can have on at once. */
export function mostGamesAtOnce({ standings, concurrency = Infinity }: TournamentSnapshot): number {
  return Math.min(concurrency, standings.length >> 1);
}
