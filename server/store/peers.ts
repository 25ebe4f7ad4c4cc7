// What the nodes that share a store tell each other through it. A node can do without any one of these records, so one
// that is damaged counts as missing. Every time here is game time, unless it says otherwise.

import * as z from "zod";

/** Who follows a room on one node: the ids of the seated players, those of them who are hidden, and how many others. */
export const presenceSchema = z.object({
  players: z.array(z.string()),
  hidden: z.array(z.string()).optional(),
  spectators: z.int().min(0),
});
export type NodePresence = z.output<typeof presenceSchema>;

/** A period in which a node, or the whole store, did not serve. */
export const outageSchema = z.object({
  /** `null` if no node served. */
  node: z.string().nullable(),
  from: z.number(),
  to: z.number(),
  /** How long after `to` a client may still be on its way back. */
  returnMs: z.number(),
});
export type Outage = z.output<typeof outageSchema>;

/** A period in which a player followed a timed room through one node. */
export const staySchema = z.object({
  node: z.string(),
  player: z.string(),
  from: z.number(),
  /** Missing while the player is there, and for good if the node dies first. */
  to: z.number().optional(),
});
export type Stay = z.output<typeof staySchema>;

/** Between two late check-ins in a row, this much time counts as served. */
const TOUCHING_MS = 300;
/** The longest time between the failures of a client that keeps retrying. */
const RETRY_GAP_MS = 1500;

/** How many outages are remembered. A turn that spans more is not given the earliest back. */
export const MOST_OUTAGES = 500;

/**
 * Adds an outage to the end of a list, joined with any like it that it touches. A long fault is reported at every
 * check-in, and so stays one outage.
 */
export function addOutage(outages: readonly Outage[], added: Outage): Outage[] {
  const gapMs = added.returnMs === 0 ? TOUCHING_MS : RETRY_GAP_MS;
  const touches = ({ node, returnMs, from, to }: Outage): boolean =>
    node === added.node && returnMs === added.returnMs && from <= added.to + gapMs && added.from <= to + gapMs;
  const parts = [added, ...outages.filter(touches)];
  const from = Math.min(...parts.map((part) => part.from));
  const to = Math.max(...parts.map((part) => part.to));
  return [...outages.filter((outage) => !touches(outage)), { ...added, from, to }].slice(-MOST_OUTAGES);
}

/** When a store last served, and its outages. With these, the time that a copy takes is charged to nobody's clock. */
export interface Uptime {
  readonly aliveAt: number;
  readonly outages: readonly Outage[];
}

/** What a node tells the store. */
export interface Report {
  /**
   * The game time of the node's previous check-in. It vouches that the node has read every request that reached it by
   * then, and has reported every outage that it had until then. The first check-in has none.
   */
  readonly aliveAt: number | undefined;
  readonly outages: readonly Outage[];
  /** Nodes to forget. Their last outages are among `outages`. */
  readonly deadNodes: readonly string[];
}

/** Another node, as the store knows it. */
interface NodeRecord {
  readonly id: string;
  readonly aliveAt: number;
  /** False as soon as its process ends, or its connection to the store closes. */
  readonly isConnected: boolean;
}

/** What the store answers. */
export interface StoreState {
  /** The store's system time, in milliseconds since 1970. Dates and expiry use it. */
  readonly wallTime: number;
  /** The same, except that it never goes back. Turns and outages use it. */
  readonly gameTime: number;
  /** The latest `aliveAt` that any node has reported; 0 if none has. */
  readonly storeAliveAt: number;
  readonly others: readonly NodeRecord[];
  /** The outages that have been reported since this node last heard. Some may be known already. */
  readonly outages: readonly Outage[];
  /** The earliest time in the clock queue, unless that is empty. */
  readonly nextClockAt: number | undefined;
}

/** What a node hears of the values that it subscribes to. Its own changes may be among them. */
export interface PeerListener {
  changed(kind: "room" | "tournament", row: { name: string; version: number; data: string }): void;
  closed(code: string, reason: string): void;
  /** Somebody has come to a room or left it. With no code, a node has come or gone, and its followers with it. */
  presenceChanged(code?: string): void;
  /** Updates may have been lost, so anything may have changed. */
  missed(): void;
  /** This node's answer to another's question. */
  answer(question: string): string;
}

/** This node among those that share its store. */
export interface Peers {
  /** This node's id, which is new at each start. */
  readonly node: string;
  listen(listener: PeerListener): void;
  /** Resolves once every later change of the room or tournament will be heard, or else reported as missed. */
  subscribe(code: string): Promise<void>;
  unsubscribe(code: string): void;
  /** Makes this node's presence known, and returns that of each other running node. */
  sharePresence(code: string, presence: NodePresence): Promise<NodePresence[]>;
  /** Puts a question to every other node. Returns how many were asked, and the answers that came in time. */
  ask(question: string): Promise<{ asked: number; answers: readonly string[] }>;
  /** Stores a report and reads the store's state, in one step. It works on a store that is full. */
  checkIn(report: Report): Promise<StoreState>;
  /** The stays in a room, on all nodes. */
  staysIn(code: string): Promise<readonly Stay[]>;
  /** Replaces this node's stays in a room, if there is such a room. They go when it does. */
  saveStays(code: string, stays: readonly Stay[]): Promise<void>;
}
