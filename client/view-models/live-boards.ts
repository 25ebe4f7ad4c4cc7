import type { RoomSnapshot, TournamentSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { ignoreFailure, Model } from "./model.js";
import { pairingOf } from "./standings.js";
import type { TournamentModel } from "./tournament.js";

/** The boards are redrawn no more often than this, however fast the games are. */
const REFRESH_MS = 200;
/** How long a finished game keeps its place. */
const END_SHOWN_MS = 2000;

/** The rooms that a list of boards follows, as a spectator. */
export class WatchedRooms {
  /** Those among them that could not be followed. */
  readonly refused = new Set<string>();
  #codes: readonly string[] = [];

  /** `isOpen` says whether the front end has a room open, or has asked for it. Such a room is not left here. */
  constructor(
    readonly client: Client,
    readonly isOpen: (code: string) => boolean,
  ) {}

  /** Follows these rooms, and leaves the others. */
  keep(codes: readonly string[]): void {
    const before = this.#codes;
    this.#codes = codes;
    for (const code of before) if (!codes.includes(code)) this.#leave(code);
    for (const code of codes) if (!before.includes(code)) void this.#watch(code);
  }

  async #watch(code: string): Promise<void> {
    const room = await this.client.watch(code, { spectate: true }).catch(ignoreFailure);
    if (!this.#codes.includes(code)) this.#leave(code);
    else if (!room) this.refused.add(code);
  }

  #leave(code: string): void {
    this.refused.delete(code);
    if (!this.isOpen(code)) void this.client.leave(code).catch(ignoreFailure);
  }
}

/** A place for one board. `room` is still the game before until the `watch` of `code` is answered. */
interface Slot {
  code: string;
  room?: RoomSnapshot;
  endedAt?: number;
}

/** Follows a few of a tournament's games as a spectator, the leaders' first. Each keeps its place until it has ended. */
export class LiveBoards extends Model<{ readonly rooms: readonly RoomSnapshot[] }> {
  readonly #tournament: TournamentModel;
  readonly #watched: WatchedRooms;
  readonly #slots: Slot[] = [];
  #count = 0;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(tournament: TournamentModel, isOpen: (code: string) => boolean) {
    super({ rooms: [] });
    const { client } = tournament;
    const isOwn = (code: string): boolean =>
      tournament.takesPart && code === pairingOf(tournament.state.tournament, client.player.id)?.room;
    this.#tournament = tournament;
    this.#watched = new WatchedRooms(client, (code) => isOpen(code) || isOwn(code));
  }

  /** Sets how many games are followed. With 0, nothing is left running. */
  show(count: number): void {
    if (count === this.#count) return;
    this.#count = count;
    this.#slots.splice(count);
    this.#watched.keep(this.#slots.map(({ code }) => code));
    clearInterval(this.#timer);
    if (count > 0) this.#timer = setInterval(() => this.#refresh(), REFRESH_MS);
  }

  #refresh(): void {
    const now = Date.now();
    const { playing } = this.#tournament.state.tournament;
    const waiting = this.#unshownRooms();
    for (const slot of [...this.#slots]) {
      const { code } = slot;
      slot.room = this.#watched.refused.has(code) ? undefined : (this.#tournament.client.room(code) ?? slot.room);
      if (!playing.some(({ room }) => room === code)) slot.endedAt ??= now;
      if (now - (slot.endedAt ?? now) < END_SHOWN_MS) continue;
      const next = waiting.shift();
      if (next) Object.assign(slot, { code: next, endedAt: undefined });
      else this.#slots.splice(this.#slots.indexOf(slot), 1);
    }
    this.#slots.push(...waiting.slice(0, this.#count - this.#slots.length).map((code) => ({ code })));
    this.#watched.keep(this.#slots.map(({ code }) => code));
    const rooms = this.#slots.flatMap(({ room }) => room ?? []);
    const shown = this.state.rooms;
    if (rooms.length !== shown.length || rooms.some((room, index) => room !== shown[index])) this.update({ rooms });
  }

  #unshownRooms(): string[] {
    const { playing, standings } = this.#tournament.state.tournament;
    const roomOf = new Map(playing.flatMap(({ room, X, O }) => [[X, room] as const, [O, room] as const]));
    const byRank = new Set(standings.flatMap(({ id }) => roomOf.get(id) ?? []));
    return [...byRank].filter((code) => !this.#slots.some((slot) => slot.code === code) && !this.#watched.isOpen(code));
  }
}

export function mostGamesAtOnce({ standings, concurrency = Infinity }: TournamentSnapshot): number {
  return Math.min(concurrency, standings.length >> 1);
}
