import type { ParsedRequest } from "@tictactoe/shared/protocol";
import type { AdminResult, AdminType } from "@tictactoe/shared/protocol/admin";
import type { Presence } from "../rooms/presence.js";
import type { RoomStore } from "../store/room-store.js";
import type { Log } from "../support/log.js";
import { Closing, type ClosingDependencies } from "./closing.js";
import type { ConnectedPlayers } from "./connected-players.js";
import { Erasing } from "./erasing.js";
import { Listings } from "./listings.js";
import { nameOf } from "./player-name.js";

/** An admin request that needs a login. */
type AdminAction = ParsedRequest<Exclude<AdminType, "admin.challenge" | "admin.login">>;

/** What `Admin` works with. */
interface AdminDependencies extends Omit<ClosingDependencies, "store"> {
  readonly store: RoomStore;
  readonly presence: Presence;
  readonly connected: ConnectedPlayers;
  readonly log: Log;
}

/** Carries out what the host asks, and logs it. The gateway has checked that it is the host. */
export class Admin {
  readonly #store: RoomStore;
  readonly #connected: ConnectedPlayers;
  readonly #listings: Listings;
  readonly #closing: Closing;
  readonly #erasing: Erasing;
  readonly #log: Log;

  constructor({ tournamentHub, roomHub, results, store, presence, connected, log }: AdminDependencies) {
    this.#store = store;
    this.#connected = connected;
    this.#listings = new Listings(store, presence);
    this.#closing = new Closing({ tournamentHub, roomHub, results, store: store.admin });
    this.#erasing = new Erasing({ tournamentHub, roomHub, store: store.admin, closing: this.#closing, connected });
    this.#log = log;
  }

  /** It is logged before it starts, so that one which fails half-way is there too. A list is logged once. */
  carryOut(action: AdminAction, address: string): Promise<AdminResult> {
    const { type, id: _, ...fields } = action;
    if (!("after" in action && action.after)) this.#log.info({ action: type, ...fields, address }, "admin action");
    switch (action.type) {
      case "admin.players":
        return this.#connected.page(action.after);
      case "admin.rooms":
        return this.#listings.rooms(action.after);
      case "admin.tournaments":
        return this.#listings.tournaments(action.after);
      case "admin.close":
        return this.#closing.byCodes(action.codes);
      case "admin.closePlayer":
        return this.#closing.ofPlayer(action.player);
      case "admin.name":
        return nameOf(action.player, this.#store, this.#connected).then((name) => ({ name }));
      case "admin.erase":
        return this.#erase(action.player);
    }
  }

  async #erase(player: string): Promise<AdminResult<"admin.erase">> {
    const result = await this.#erasing.erase(player);
    this.#log.info({ player, ...result }, "player erased");
    return result;
  }
}
