// Each node checks in with the store several times a second. An outage is a gap in that record. All of this is pure.

import type { Outage, StoreState } from "../store/peers.js";
import { extendedEnd, LONGEST_RETURN_MS, outagesOfStore } from "./outages.js";

/** What a node saw between two check-ins that succeeded. */
export interface Interval {
  /** The game time of the first. */
  readonly from: number;
  /** How long the node meant to wait between them. */
  readonly pauseMs: number;
  /** How long both took with the time between, by the node's own monotonic clock. */
  readonly elapsedMs: number;
  /** Whether a request failed or an update was missed; or worse, the node sent its followers away. */
  readonly trouble: "none" | "failure" | "disconnection";
}

/** How long a node that cannot use the store keeps its followers, before it sends them to another. */
export const SEND_AWAY_AFTER_MS = 5000;
/** A check-in may be this late without being an outage. The grace at the end of each turn covers it. */
const TOLERANCE_MS = 150;
/** Our client resends a refused request within this time, changing node if need be. */
const RETRY_MS = 1500;
/** Our client reconnects within this time: its longest backoff is 5 s. */
const RECONNECT_MS = 7000;
/** Our client has left a hung node by this time: it does so after 15 s. */
const HUNG_NODE_MS = 20_000;
/** If no node has vouched for this long, none was serving. */
const STORE_SILENCE_MS = 1500;
/** A healthy node vouches for a time that is at most two of its pauses ago. */
export const HEALTHY_LAG_MS = 600;

/** The outage that a node's first check-in shows, if no other node was serving. */
export function outagesAtStart(state: StoreState): Outage[] {
  const hasPeer = state.others.some(({ isConnected }) => isConnected);
  if (hasPeer && !wasStoreSilent(state)) return [];
  return [{ node: null, from: state.storeAliveAt, to: state.gameTime, returnMs: hasPeer ? 0 : RECONNECT_MS }];
}

/**
 * The outages that a later check-in shows. A step forward of the store's clock counts as one, so that no player loses
 * time by it. Among several nodes, each says in its own outage how long its players need to return.
 */
export function outagesIn(interval: Interval, node: string, state: StoreState, known: readonly Outage[]): Outage[] {
  const from = interval.from + (interval.trouble === "none" ? interval.pauseMs + TOLERANCE_MS : 0);
  if (interval.trouble === "none" && from >= state.gameTime) return [];
  const own = { node, from, to: state.gameTime, returnMs: returnMsAfter(interval) };
  const ofStore = { ...own, node: null };
  if (state.others.length > 0) {
    const hasStepped = state.gameTime - interval.from > interval.elapsedMs + TOLERANCE_MS;
    return hasStepped || wasStoreSilent(state) ? [own, { ...ofStore, from: state.storeAliveAt, returnMs: 0 }] : [own];
  }
  // A node that was given up for dead may still be taking connections.
  return known.some((outage) => outage.node !== null) ? [own, ofStore] : [ofStore];
}

/**
 * The last outage of each node that has been silent for so long that its players have all had to leave it. Time in which
 * no node served does not count, since it may be only a step of the store's clock.
 */
export function outagesOfDeadNodes(state: StoreState, known: readonly Outage[]): (Outage & { node: string })[] {
  const { others, gameTime } = state;
  const silent = others.filter(({ aliveAt }) => aliveAt + SEND_AWAY_AFTER_MS < gameTime);
  if (silent.length === 0) return [];
  const ofStore = outagesOfStore(known);
  return silent
    .map(({ id, aliveAt, isConnected }) => {
      const to = extendedEnd(aliveAt, aliveAt + (isConnected ? HUNG_NODE_MS : SEND_AWAY_AFTER_MS), ofStore);
      return { node: id, from: aliveAt, to, returnMs: isConnected ? LONGEST_RETURN_MS : RECONNECT_MS };
    })
    .filter(({ to }) => to < gameTime);
}

/** The periods up to a time that other nodes have not vouched for. Each may yet turn out to be an outage. */
export function silencesUntil(time: number, { others }: StoreState): Outage[] {
  const silent = others.filter(({ aliveAt }) => aliveAt < time);
  return silent.map(({ id, aliveAt }) => ({ node: id, from: aliveAt, to: time, returnMs: 0 }));
}

/** Whether some other node is serving well. */
export function hasHealthyPeer({ others, gameTime }: StoreState): boolean {
  return others.some(({ aliveAt, isConnected }) => isConnected && gameTime - aliveAt < HEALTHY_LAG_MS);
}

function wasStoreSilent({ gameTime, storeAliveAt }: StoreState): boolean {
  return gameTime - storeAliveAt > STORE_SILENCE_MS;
}

function returnMsAfter({ trouble, elapsedMs }: Interval): number {
  if (trouble === "disconnection" || elapsedMs >= SEND_AWAY_AFTER_MS) return RECONNECT_MS;
  return trouble === "failure" ? RETRY_MS : 0;
}
