import type { ConnectedPlayer } from "@tictactoe/shared/protocol/admin";
import type { ConnectedPlayers } from "../admin/connected-players.js";
import type { LiveRooms } from "../live/live-rooms.js";
import type { RoomHub } from "../live/room-hub.js";
import type { TournamentHub } from "../live/tournament-hub.js";
import type { Activity } from "../model/activity.js";
import type { Room } from "../rooms/room.js";
import type { AdminQuestion, PeerListener } from "../store/peers.js";
import type { Tournament } from "../tournaments/tournament.js";

/** The hub for each kind of value. */
type Hubs = readonly [rooms: RoomHub, tournaments: TournamentHub];

/** Passes what other nodes do to this node's followers. Each update waits for its value's lock. */
export class PeerUpdates implements PeerListener {
  readonly #hubs: Hubs;
  readonly #rooms: LiveRooms;
  readonly #connected: ConnectedPlayers;
  readonly #onFault: (error: unknown) => void;
  #hasMissed = false;
  #isCatchingUp = false;

  constructor(hubs: Hubs, rooms: LiveRooms, connected: ConnectedPlayers, onFault: (error: unknown) => void) {
    this.#hubs = hubs;
    this.#rooms = rooms;
    this.#connected = connected;
    this.#onFault = onFault;
  }

  /** Whether some followers may not have the latest version of what they follow. */
  get isBehind(): boolean {
    return this.#hasMissed || this.#isCatchingUp;
  }

  changed(code: string, version: number, decode: () => Room | undefined): void {
    const [rooms] = this.#hubs;
    rooms.adopt(code, version, decode)?.catch(this.#onFault);
  }

  tournamentChanged(code: string, version: number, decode: () => Tournament | undefined): void {
    const [, tournaments] = this.#hubs;
    tournaments.adopt(code, version, decode)?.catch(this.#onFault);
  }

  closed(code: string, reason: string): void {
    for (const hub of this.#hubs) hub.adoptClosing(code, reason)?.catch(this.#onFault);
  }

  presenceChanged(code: string): void {
    this.#rooms.notePresenceChange(code);
  }

  nodesChanged(): void {
    for (const { code } of this.#rooms.all()) this.presenceChanged(code);
  }

  missed(): void {
    this.#hasMissed = true;
    for (const hub of this.#hubs) for (const live of hub.values.all()) live.mustReload = true;
  }

  activity(): Activity {
    return this.#rooms.activity.read();
  }

  answer(question: AdminQuestion): ConnectedPlayer[] {
    return this.#connected.answer(question);
  }

  /** Reloads everything that is followed, if updates were missed. After a failure, the next call tries again. */
  async catchUp(): Promise<void> {
    if (!this.#hasMissed) return;
    this.#hasMissed = false;
    this.#isCatchingUp = true;
    try {
      for (const hub of this.#hubs) await hub.reloadAll();
    } catch (error) {
      this.#hasMissed = true;
      throw error;
    } finally {
      this.#isCatchingUp = false;
    }
    this.nodesChanged();
  }
}
