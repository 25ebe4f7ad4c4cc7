// Who follows each room, on any node. It stays out of the room's value, or every arrival would cost a write.

import { SYMBOLS } from "@tictactoe/shared/rules";
import type { Clocks } from "../clocks/clocks.js";
import type { Live } from "../core/followers.js";
import type { Hub } from "../core/hub.js";
import type { NodePresence } from "../store/peers.js";
import { allowing } from "../support/errors.js";
import { inBatches } from "../support/tasks.js";
import { humansIn, isSeated, isTimed, isWaitingForMatch, type Room, turnOf } from "./room.js";
import { arrive } from "./timing.js";

/** Who follows a room on this node, or is creating it. A follower whose connection is closing no longer counts. */
export function presenceIn(live: Live<Room> | undefined): NodePresence {
  if (!live) return { players: [], spectators: 0 };
  const seated = live.creator ? [live.creator] : [];
  let spectators = 0;
  for (const [follower, { isSpectating }] of live.followers) {
    if (!follower.isOpen) continue;
    if (!isSpectating && live.latest && isSeated(live.latest, follower.player.id)) seated.push(follower);
    else spectators++;
  }
  const players = [...new Set(seated.map(({ player }) => player.id))];
  const hidden = players.filter((id) => seated.every(({ player, isHidden }) => isHidden || player.id !== id));
  return { players, hidden: hidden.length > 0 ? hidden : undefined, spectators };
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

  /** Starts the clocks that wait for players who are on this node. If that fails, `announce` does it. */
  async startClocks(code: string): Promise<void> {
    const live = this.#hub.live.get(code);
    const room = live?.latest;
    if (!room?.awaited) return;
    const shown = shownIn(presenceIn(live));
    if (!room.awaited.some((symbol) => shown.includes(room.players[symbol]?.id ?? ""))) return;
    this.noteChange(code);
    await this.#hub.change(code, (each, context) => arrive(each, shown, context)).catch(allowing("room_not_found"));
  }

  /** Tells the clocks that a player has begun to follow their room. The lock must be held. */
  async noteArrival(live: Live<Room>, room: Room, player: string): Promise<void> {
    if (!isTimed(room)) return;
    const { store, time } = this.#hub.services;
    await this.#clocks.recordStays(room.code, timedPlayers(live), player);
    // The sweep may have put an overdue turn off until the latest that its player could come back.
    const turn = turnOf(room);
    const now = time.gameTime();
    if (turn?.player === player && turn.announcedEnd < now) await store.rooms.reschedule("clock", room, now);
  }

  /** Who follows a room on all nodes, and which players are not hidden. It also tells the other nodes who is here. */
  async inRoom(code: string): Promise<NodePresence & { shown: readonly string[] }> {
    const own = presenceIn(this.#hub.live.get(code));
    const nodes = [own, ...(await this.#hub.services.store.peers.sharePresence(code, own))];
    const spectators = nodes.reduce((sum, node) => sum + node.spectators, 0);
    return { players: nodes.flatMap((node) => node.players), shown: nodes.flatMap(shownIn), spectators };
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
    await this.startClocks(code);
    const { shown, spectators } = await this.inRoom(code);
    const live = this.#hub.live.get(code);
    const seats = live?.latest?.players;
    if (!seats) return;
    const connected = SYMBOLS.filter((symbol) => {
      const id = seats[symbol]?.id;
      return id === null || (id && shown.includes(id));
    });
    live.broadcast({ type: "presence", room: code, connected, spectators });
  }
}

function shownIn({ players, hidden }: NodePresence): string[] {
  return players.filter((id) => !hidden?.includes(id));
}

function timedPlayers(live: Live<Room> | undefined): readonly string[] {
  return live?.latest && isTimed(live.latest) ? presenceIn(live).players : [];
}
