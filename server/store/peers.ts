import type { Snapshot } from "../rooms/snapshot.js";

/** Who follows a room on one node. */
export interface Crowd {
  /** The ids of the seated players among them. */
  readonly players: readonly string[];
  readonly spectators: number;
}

/** What a node hears of the rooms that it subscribes to. Its own changes may be among them. */
export interface PeerListener {
  /** `read` decodes the room, which is not worth doing for a version that is known. */
  changed(code: string, version: number, read: () => Snapshot): void;
  closed(code: string, reason: string): void;
  crowdChanged(code: string): void;
  /** A node has come or gone, and its crowds with it. */
  nodesChanged(): void;
  /** News may have been lost, so any room may have changed. */
  missed(): void;
}

/** The other nodes that share a store. */
export interface Peers {
  listen(listener: PeerListener): void;

  /** Resolves once every later change of the room will be heard, or else reported as missed. */
  subscribe(code: string): Promise<void>;

  unsubscribe(code: string): void;

  /** Makes this node's crowd known, and returns those of the other living nodes. */
  shareCrowd(code: string, crowd: Crowd): Promise<Crowd[]>;

  /** Offers the time at which an outage ended, and returns the latest that any node knows of. */
  shareOutage(endedAt: number): Promise<number>;
}

/** The peers of a store's only node. */
export const NO_PEERS: Peers = {
  listen() {},
  async subscribe() {},
  unsubscribe() {},
  shareCrowd: async () => [],
  shareOutage: async (endedAt) => endedAt,
};
