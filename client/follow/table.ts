import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import type { PlayerSymbol } from "@tictactoe/shared/rules";
import type { Client } from "../api/client.js";
import { type Step, stepsBetween } from "./story.js";

/** Something that a follower of a room should be shown. */
export type TableEvent = Step | { type: "snapshot"; room: RoomSnapshot } | { type: "closed"; reason: string };

/** One followed room, from a player's or a spectator's chair. Every way of showing a room is fed from here. */
export class Table {
  room: RoomSnapshot;
  isClosed = false;
  #stops: (() => void)[] = [];

  /** `room` is the reply that made the client follow it. */
  constructor(
    readonly client: Client,
    room: RoomSnapshot,
    readonly role: "player" | "spectator",
  ) {
    this.room = room;
  }

  /** The symbols that this chair plays: none for a spectator, even one who has a seat elsewhere. */
  get symbols(): PlayerSymbol[] {
    if (this.role === "spectator") return [];
    return (["X", "O"] as const).filter((symbol) => this.room.players[symbol]?.id === this.client.player.id);
  }

  /** The symbol that this chair should place now, if any. */
  get symbolToPlay(): PlayerSymbol | undefined {
    return this.symbols.find((symbol) => symbol === this.room.game?.turn);
  }

  /** Whether the game is over, and this chair has yet to ask for another. */
  get mayAskRematch(): boolean {
    const { game } = this.room;
    return game?.turn === null && this.symbols.some((symbol) => !game.rematch?.includes(symbol));
  }

  /** Tells the room as it stands, and then everything that happens in it, until `stop`. */
  follow(listener: (event: TableEvent) => void): void {
    const { code } = this.room;
    const tell = (before: RoomSnapshot | undefined, room: RoomSnapshot): void => {
      this.room = room;
      for (const step of stepsBetween(before, room)) listener(step);
      listener({ type: "snapshot", room });
    };
    const update = (room: RoomSnapshot | undefined): void => {
      if (room?.code === code && room.version !== this.room.version) tell(this.room, room);
    };
    tell(undefined, this.room);
    update(this.client.room(code));
    this.#stops = [
      this.client.on("room", update),
      this.client.on("closed", ({ room, reason }) => {
        if (room !== code) return;
        this.isClosed = true;
        listener({ type: "closed", reason });
      }),
    ];
  }

  stop(): void {
    for (const stop of this.#stops.splice(0)) stop();
  }
}
