import type { ConnectedPlayer } from "@tictactoe/shared/protocol/admin";
import type { Report, StoreState } from "../clocks/check-ins.js";
import type { Stay } from "../clocks/outages.js";
import type { Activity } from "../model/activity.js";
import type { Room } from "../rooms/room.js";
import type { Tournament } from "../tournaments/tournament.js";

/** Who follows a room on one node. */
export interface NodePresence {
  /** The ids of the seated players among them. */
  readonly players: readonly string[];
  readonly spectators: number;
}

/** What `admin` asks of every node: for a page of its connected players, or to stop listing one who is erased. */
export type AdminQuestion = { readonly after: string } | { readonly erased: string };

/** What the other nodes answered, and how many did not in time. */
export interface AdminAnswers {
  readonly players: readonly ConnectedPlayer[];
  readonly silentNodes: number;
}

/** What a node hears of the rooms and tournaments that it subscribes to. Its own changes may be among them. */
export interface PeerListener {
  /** `decode` gives the room. It need not be called for a version that is known. */
  changed(code: string, version: number, decode: () => Room | undefined): void;
  /** The same, for a tournament. */
  tournamentChanged(code: string, version: number, decode: () => Tournament | undefined): void;
  closed(code: string, reason: string): void;
  presenceChanged(code: string): void;
  /** A node has come or gone, and its followers with it. */
  nodesChanged(): void;
  /** Updates may have been lost, so anything may have changed. */
  missed(): void;
  /** What to answer another node that asks for this one's activity. */
  activity(): Activity;
  answer(question: AdminQuestion): ConnectedPlayer[];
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

  /** The activity of each other node, as of now. One that does not answer in time is left out. */
  othersActivity(): Promise<Activity[]>;

  askOthers(question: AdminQuestion): Promise<AdminAnswers>;

  /** Stores a report and reads the store's state, in one step. It works on a store that is full. */
  checkIn(report: Report): Promise<StoreState>;

  /** The stays in a room, on all nodes. */
  staysIn(code: string): Promise<readonly Stay[]>;

  /** Replaces this node's stays in a room, if there is such a room. They go when it does. */
  saveStays(code: string, stays: readonly Stay[]): Promise<void>;
}
