import type { ParsedRequest } from "@tictactoe/shared/protocol";
import type { Follower } from "../live/follower.js";
import { newRoomCode } from "../live/ids.js";
import type { RoomHub } from "../live/room-hub.js";
import * as changes from "../rooms/changes.js";
import type { Room } from "../rooms/room.js";
import type { RoomStore } from "../store/room-store.js";
import { Refusal } from "../support/refusal.js";

const FULL_RETRY_MS = 2000;

/** Opens rooms under fresh codes, while the store has space for them. */
export class NewRooms {
  readonly #hub: RoomHub;
  readonly #store: RoomStore;
  readonly #maxRooms: number;
  /** Rooms being opened, which the store may not have counted yet. */
  #opening = 0;

  constructor(hub: RoomHub, store: RoomStore, maxRooms: number) {
    this.#hub = hub;
    this.#store = store;
    this.#maxRooms = maxRooms;
  }

  /** Refuses if the store has no space for a room, after some that are `ahead` of it. */
  async requireSpace(ahead = 0): Promise<void> {
    if ((await this.#store.countRooms()) + ahead < this.#maxRooms) return;
    throw new Refusal("unavailable", "The server has all the rooms that it can hold. Try again later.", FULL_RETRY_MS);
  }

  /** Opens a room and replies with it. Returns nothing, and sends no reply, if its code or a claim is taken. */
  async open(asker: Follower, request: ParsedRequest<"create">): Promise<Room | undefined> {
    const ahead = this.#opening++;
    try {
      await this.requireSpace(ahead);
      return await this.#hub.withLock(newRoomCode(), (locked) =>
        locked.open((code, context) => changes.open(code, asker.player, request, context), asker),
      );
    } finally {
      this.#opening--;
    }
  }
}
