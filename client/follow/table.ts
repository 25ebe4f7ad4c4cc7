import type { RoomSnapshot, ServerMessage } from "@tictactoe/shared/protocol";
import type { PlayerSymbol } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import { type Chair, SYMBOLS } from "./chair.js";
import { type Step, stepsBetween } from "./story.js";

/** Who is missing from their seat, and how many watch. */
export interface Company {
  /** Player ids, which stay put when a rematch swaps the symbols. */
  readonly away: readonly string[];
  readonly spectators: number;
}

/** Whether the player of a symbol is missing. */
export function isAway({ away }: Company, room: RoomSnapshot, symbol: PlayerSymbol): boolean {
  return away.includes(room.players[symbol]?.id ?? "");
}

/** Until the server says otherwise. */
export const NOBODY_MISSING: Company = { away: [], spectators: 0 };

/** Something that a follower of a room should be shown. A `snapshot` follows the steps that led to it. */
export type TableEvent =
  | Step
  | { type: "snapshot"; room: RoomSnapshot }
  | { type: "company"; room: RoomSnapshot; before: Company; after: Company }
  | { type: "closed"; reason: string };

/** One followed room, from a player's or a spectator's chair. Line mode and the screen are both fed from here. */
export class Table implements Chair {
  readonly playerId: string | null;
  room: RoomSnapshot;
  isClosed = false;
  #company = NOBODY_MISSING;
  #listener: (event: TableEvent) => void = () => {};
  #stops: (() => void)[] = [];

  /** `room` is the reply that made the client follow it. */
  constructor(
    readonly client: Client,
    room: RoomSnapshot,
    role: "player" | "spectator",
  ) {
    this.room = room;
    this.playerId = role === "player" ? client.player.id : null;
  }

  /** Tells the room as it stands, and then everything that happens in it, until `stop`. */
  follow(listener: (event: TableEvent) => void): void {
    this.#listener = listener;
    this.#stops = [
      this.client.on("room", (room) => this.#update(room)),
      this.client.on("presence", (presence) => presence.room === this.room.code && this.#notePresence(presence)),
      this.client.on("closed", ({ room, reason }) => room === this.room.code && this.#noteClosed(reason)),
    ];
    this.#begin(this.room);
  }

  stop(): void {
    for (const stop of this.#stops.splice(0)) stop();
    this.#listener = () => {};
  }

  #begin(room: RoomSnapshot): void {
    this.#tell(undefined, room);
    // Pushes may have come since the reply.
    this.#update(this.client.room(room.code));
    const presence = this.client.presence(room.code);
    if (presence) this.#notePresence(presence);
  }

  #update(room: RoomSnapshot | undefined): void {
    if (room?.code === this.room.code && room.version !== this.room.version) this.#tell(this.room, room);
  }

  #tell(before: RoomSnapshot | undefined, room: RoomSnapshot): void {
    this.room = room;
    for (const step of stepsBetween(before, room)) this.#listener(step);
    this.#listener({ type: "snapshot", room });
  }

  #notePresence({ connected, spectators }: ServerMessage<"presence">): void {
    const { room } = this;
    const before = this.#company;
    this.#company = {
      away: SYMBOLS.flatMap((symbol) => (connected.includes(symbol) ? [] : (room.players[symbol]?.id ?? []))),
      spectators,
    };
    this.#listener({ type: "company", room, before, after: this.#company });
  }

  #noteClosed(reason: string): void {
    const { opponent, game, rules, turnSeconds } = this.room;
    const close = (): void => {
      this.isClosed = true;
      this.#listener({ type: "closed", reason });
    };
    // A waiting quick match closes with its connection. Its player is still waiting, so ask again.
    if (reason === "gone" && opponent === "anyone" && !game && this.playerId) {
      this.client
        .create({ opponent, rules, turnSeconds: turnSeconds ?? undefined })
        .then((room) => this.#begin(room), close);
    } else {
      close();
    }
  }
}
