import type { Room } from "../model/room.js";

/** Who follows a room on one node. */
export interface NodePresence {
  /** The ids of the seated players among them. */
  readonly players: readonly string[];
  readonly spectators: number;
}

/** What a node hears of the rooms that it subscribes to. Its own changes may be among them. */
export interface PeerListener {
  /** `decode` gives the room. It need not be called for a version that is known. */
  changed(code: string, version: number, decode: () => Room): void;
  closed(code: string, reason: string): void;
  presenceChanged(code: string): void;
  /** A node has come or gone, and its followers with it. */
  nodesChanged(): void;
  /** Updates may have been lost, so any room may have changed. */
  missed(): void;
}

/** The other nodes that share a store. */
export interface Peers {
  listen(listener: PeerListener): void;

  /** Resolves once every later change of the room will be heard, or else reported as missed. */
  subscribe(code: string): Promise<void>;

  unsubscribe(code: string): void;

  /** Makes this node's presence known, and returns that of each other running node. */
  sharePresence(code: string, presence: NodePresence): Promise<NodePresence[]>;

  /** Offers the time at which an outage ended, and returns the latest that any node knows of. */
  shareOutage(endedAt: number): Promise<number>;
}

/** The peers of a store's only node. */
export const NO_PEERS: Peers = {
  listen() {},
  async subscribe() {},
  unsubscribe() {},
  sharePresence: async () => [],
  shareOutage: async (endedAt) => endedAt,
};
