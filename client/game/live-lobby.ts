import type { RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Client } from "../api/client.js";
import { entriesOf, type Lobby, type LobbyEntry, loadLobby } from "./lobby.js";
import { ignoreFailure } from "./request-failure.js";

/** How many live games are followed, move by move. A server lets a connection follow 64 rooms, by default. */
export const MOST_FOLLOWED = 24;

/** A lobby as last listed, with the rooms as last heard of. */
export interface LobbyView {
  readonly lobby: Lobby;
  /** In an order that holds from one list to the next, with new rooms last. */
  readonly entries: readonly LobbyEntry[];
}

/** A lobby whose first live games are followed, as a spectator, so that each move shows at once. */
export class LiveLobby {
  readonly #client: Client;
  readonly #listener: (view: LobbyView) => void;
  readonly #unsubscribe: () => void;
  readonly #followed = new Set<string>();
  /** The rooms whose `watch` has not been answered. */
  readonly #asked = new Set<string>();
  #view: LobbyView | undefined;
  #isStopped = false;
  #nextRoom: string | undefined;

  constructor(client: Client, listener: (view: LobbyView) => void) {
    this.#client = client;
    this.#listener = listener;
    this.#unsubscribe = client.on("room", () => this.#report());
  }

  /** Lists the rooms again, follows the games that have begun and leaves those that are no longer live. */
  async refresh(): Promise<void> {
    const lobby = await loadLobby(this.#client);
    if (this.#isStopped) return;
    const places = new Map(this.#view?.entries.map(({ room }, index) => [room.code, index]));
    const placeOf = ({ room }: LobbyEntry): number => places.get(room.code) ?? places.size;
    const entries = entriesOf(lobby, this.#client.player.id).sort((a, b) => placeOf(a) - placeOf(b));
    this.#view = { lobby, entries };
    this.#report();

    const live = entries.flatMap(({ room, status }) => (status === "live" ? [room.code] : [])).slice(0, MOST_FOLLOWED);
    for (const code of this.#followed) if (!live.includes(code)) this.#leave(code);
    for (const code of live) if (!this.#client.room(code) && !this.#asked.has(code)) void this.#follow(code);
  }

  /** Leaves every room. `nextRoom` is one that the client is about to open, which a late `leave` must not undo. */
  stop(nextRoom?: string): void {
    this.#isStopped = true;
    this.#nextRoom = nextRoom;
    this.#unsubscribe();
    for (const code of this.#followed) this.#leave(code);
  }

  async #follow(code: string): Promise<void> {
    this.#asked.add(code);
    // A room that cannot be followed is still brought up to date by each list.
    const room = await this.#client.watch(code, { spectate: true }).catch(ignoreFailure);
    this.#asked.delete(code);
    if (!room) return;
    if (!this.#isStopped) this.#followed.add(code);
    else if (code !== this.#nextRoom) this.#leave(code);
  }

  #leave(code: string): void {
    this.#followed.delete(code);
    void this.#client.leave(code).catch(ignoreFailure);
  }

  #report(): void {
    if (!this.#view) return;
    const entries = this.#view.entries.map((entry) => ({ ...entry, room: this.#newest(entry.room) }));
    this.#view = { ...this.#view, entries };
    this.#listener(this.#view);
  }

  #newest(listed: RoomSnapshot): RoomSnapshot {
    const pushed = this.#client.room(listed.code);
    return pushed && pushed.version > listed.version ? pushed : listed;
  }
}
