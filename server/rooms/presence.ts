// Who follows each room, on any node. It stays out of the room's value, or every arrival would cost a write.

import { SYMBOLS } from "@tictactoe/shared/rules";
import type { Clocks } from "../clocks/clocks.js";
import type { Live } from "../core/followers.js";
import type { Hub } from "../core/hub.js";
import type { NodePresence } from "../store/peers.js";
import { inBatches } from "../support/tasks.js";
import { humansIn, isSeated, isWaitingForMatch, type Room, turnOf } from "./room.js";

const NOBODY: NodePresence = { players: [], spectators: 0 };

/** Who follows a room on this node. A connection that has begun to close no longer counts. */
export function presenceIn(live: Live<Room> | undefined): NodePresence {
  if (!live) return NOBODY;
  const players = new Set<string>();
  let spectators = 0;
  for (const [{ isOpen, player }, { isSpectating }] of live.followers) {
    if (!isOpen) continue;
    if (!isSpectating && live.latest && isSeated(live.latest, player.id)) players.add(player.id);
    else spectators++;
  }
  return { players: [...players], spectators };
}

/** Shares this node's presence with the others, and tells followers who has come and gone. */
export class Presence {
  readonly #hub: Hub<Room>;
  readonly #clocks: Clocks;
  /** The codes of the rooms whose followers are due a `presence` message. */
  #changed = new Set<string>();

  constructor(hub: Hub<Room>, clocks: Clocks) {
    this.#hub = hub;
    this.#clocks = clocks;
  }

  /** Notes that somebody has come to a room or left it; with no code, to any room. */
  noteChange(code?: string): void {
    for (const each of code === undefined ? this.#hub.live.keys() : [code]) this.#changed.add(each);
  }

  /** Tells the other nodes at once that a player is here. Otherwise they would take the player to be away. */
  async addPlayer(live: Live<Room>, playerId: string): Promise<void> {
    const { players, spectators } = presenceIn(live);
    this.noteChange(live.code);
    const own = { players: [...new Set([...players, playerId])], spectators };
    await this.#hub.services.store.peers.sharePresence(live.code, own);
  }

  /** Tells the clocks that a player has begun to follow their room. The lock must be held. */
  async noteArrival(live: Live<Room>, room: Room, player: string): Promise<void> {
    if (!room.turnSeconds) return;
    const { store, time } = this.#hub.services;
    await this.#clocks.recordStays(room.code, timedPlayers(live), player);
    // The sweep may have put an overdue turn off until the latest that its player could come back.
    const turn = turnOf(room);
    const now = time.gameTime();
    if (turn?.player === player && turn.announcedEnd < now) await store.rooms.reschedule("clock", room, now);
  }

  /** Who follows a room, on all nodes together. */
  async inRoom(code: string): Promise<NodePresence> {
    const own = presenceIn(this.#hub.live.get(code));
    const nodes = [own, ...(await this.#hub.services.store.peers.sharePresence(code, own))];
    const spectators = nodes.reduce((sum, node) => sum + node.spectators, 0);
    return { players: nodes.flatMap((node) => node.players), spectators };
  }

  /** Whether a room is a waiting quick match whose player is not connected. */
  async isDeserted(room: Room): Promise<boolean> {
    if (!isWaitingForMatch(room)) return false;
    const { players } = await this.inRoom(room.code);
    return !humansIn(room).some((id) => players.includes(id));
  }

  /** Sends one `presence` message for each room where anybody has come or gone since the last call. */
  async announce(): Promise<void> {
    const left = this.#changed;
    this.#changed = new Set();
    try {
      await inBatches([...left], (code) => this.#announce(code).then(() => left.delete(code)));
    } finally {
      for (const code of left) this.noteChange(code);
    }
  }

  async #announce(code: string): Promise<void> {
    if (!this.#clocks.hasRecorded(code, timedPlayers(this.#hub.live.get(code)))) {
      await this.#hub.withEachLock([code], ({ live }) => this.#clocks.recordStays(code, timedPlayers(live)));
    }
    const { players, spectators } = await this.inRoom(code);
    const live = this.#hub.live.get(code);
    const seats = live?.latest?.players;
    if (!seats) return;
    const connected = SYMBOLS.filter((symbol) => {
      const id = seats[symbol]?.id;
      return id === null || (id && players.includes(id));
    });
    live.broadcast({ type: "presence", room: code, connected, spectators });
  }
}

function timedPlayers(live: Live<Room> | undefined): readonly string[] {
  return live?.latest?.turnSeconds ? presenceIn(live).players : [];
}
