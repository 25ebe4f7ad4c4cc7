import type { AdminResult } from "@tictactoe/shared/protocol/admin";
import type { Presence } from "../rooms/presence.js";
import type { ScanStep } from "../store/admin-store.js";
import type { RoomStore } from "../store/room-store.js";
import { unlessNewer } from "../store/stored-fields.js";
import { BATCH, inBatches } from "../support/batches.js";
import { adminRoomView, adminTournamentView } from "./views.js";

/** A page takes at most this many steps. In a Redis, most keys are games, and most steps find no room. */
const MOST_STEPS = 100;

/** Pages through every room and every tournament, private ones too, in no order. `after` is the last page's `next`. */
export class Listings {
  readonly #store: RoomStore;
  readonly #presence: Presence;

  constructor(store: RoomStore, presence: Presence) {
    this.#store = store;
    this.#presence = presence;
  }

  async rooms(after: string | undefined): Promise<AdminResult<"admin.rooms">> {
    const { names, next } = await this.#page("room", after);
    const rooms: AdminResult<"admin.rooms">["rooms"] = [];
    await inBatches(names, async (code) => {
      const room = await this.#store.load(code).catch(unlessNewer);
      if (room) rooms.push(adminRoomView(room, await this.#presence.inRoom(code)));
    });
    return { rooms, next };
  }

  async tournaments(after: string | undefined): Promise<AdminResult<"admin.tournaments">> {
    const { names, next } = await this.#page("tournament", after);
    const tournaments: AdminResult<"admin.tournaments">["tournaments"] = [];
    await inBatches(names, async (code) => {
      const tournament = await this.#store.tournaments.load(code).catch(unlessNewer);
      if (tournament) tournaments.push(adminTournamentView(tournament));
    });
    return { tournaments, next };
  }

  async #page(kind: "room" | "tournament", after: string | undefined): Promise<ScanStep> {
    const names: string[] = [];
    let next = after;
    for (let steps = 0; steps < MOST_STEPS && names.length < BATCH; steps++) {
      const step = await this.#store.admin.scan(kind, "", next);
      names.push(...step.names);
      next = step.next;
      if (next === undefined) break;
    }
    return { names, next };
  }
}
