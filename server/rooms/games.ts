import type { ParsedRequest } from "@tictactoe/shared/protocol";
import type { Follower } from "../live/follower.js";
import { type Change, unchanged } from "../live/locked-value.js";
import type { RoomHub } from "../live/room-hub.js";
import type { RoomStore } from "../store/room-store.js";
import type { Log } from "../support/log.js";
import { Refusal } from "../support/refusal.js";
import * as changes from "./changes.js";
import type { ComputerTurns } from "./computer-turns.js";
import type { Room } from "./room.js";

/** The requests that change a room's game. Each replies to the asker with the room. */
export class Games {
  readonly #hub: RoomHub;
  readonly #store: RoomStore;
  readonly #computer: ComputerTurns;
  readonly #log: Log;

  constructor(hub: RoomHub, store: RoomStore, computer: ComputerTurns, log: Log) {
    this.#hub = hub;
    this.#store = store;
    this.#computer = computer;
    this.#log = log;
  }

  move(asker: Follower, request: ParsedRequest<"move">): Promise<void> {
    this.#log.debug({ room: request.room, player: asker.player.id, row: request.row, col: request.col }, "move");
    const change: Change<Room> = (room, context) => changes.move(room, asker.player, request, context);
    return this.#apply(asker, request, change, (ended) => changes.isRepeatedMove(ended, asker.player, request));
  }

  resign(asker: Follower, request: ParsedRequest<"resign">): Promise<void> {
    return this.#apply(asker, request, (room, context) => changes.resign(room, asker.player, request, context));
  }

  /** `charge` is called if this starts the next game, and may refuse. */
  rematch(asker: Follower, request: ParsedRequest<"rematch">, charge: () => void): Promise<void> {
    return this.#apply(asker, request, (room, context) => {
      const after = changes.rematch(room, asker.player, request, context);
      if (after.gameId !== room.gameId) charge();
      return after;
    });
  }

  undo(asker: Follower, request: ParsedRequest<"undo">): Promise<void> {
    return this.#apply(asker, request, (room, context) => changes.undo(room, asker.player, request, context));
  }

  /** A request that is resent after a rematch is looked up in the archive, and succeeds if `wasDone` finds it there. */
  async #apply(
    asker: Follower,
    { room: code, game }: { room: string; game?: string },
    change: Change<Room>,
    wasDone: (ended: Room) => boolean = () => true,
  ): Promise<void> {
    try {
      this.#computer.playIfDue(await this.#hub.change(code, change, asker), asker);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "stale" && game)) throw error;
      const ended = await this.#store.findGame(game);
      if (ended?.code !== code || !wasDone(ended)) throw error;
      await this.#hub.change(code, unchanged, asker);
    }
    return this.#hub.noteAction(code, asker);
  }
}
