// Which faults of the server's stopped a player's clock, and for how long. Every time here is game time.

import type { Outage, Stay } from "../store/peers.js";

/** A period that does not count against a player's clock. */
type Pause = Pick<Outage, "from" | "to">;

/** How long a client that has come back in mid-turn has to send its move again. */
const RESEND_MS = 500;
/** A connection that an outage broke is recorded as closed within this time of the outage's end. */
const CLOSE_NOTED_MS = 2000;
/** How long a client that has left one node of several takes to find one that serves, if none of them hangs. */
const FIND_NODE_MS = 15_000;
/** The same, if one may. A balancer may deal it a hung node for 30 s; the last try costs 10 s, and then 5 s of backoff. */
export const LONGEST_RETURN_MS = 45_000;
/** Another node that is out for longer than this may hold a returning client up. */
const HINDRANCE_MS = 1000;
const STAYS_KEPT = 8;
/**
 * The pauses of a turn, in order of their start. Each lasts from the start of an outage that cut the player off until
 * they are back, or should be. Before their first stay, a player may have been on any node.
 */
export function pausesOf(turnStartedAt: number, recorded: readonly Stay[], outages: readonly Outage[]): Pause[] {
  const recent = outagesSince(turnStartedAt, outages);
  const ofStore = outagesOfStore(recent);
  const stays = recorded.map((stay) => endedOnLeaving(stay, recorded, recent));
  const wasOn = ({ node, from, to }: Outage): boolean =>
    stays.some((stay) => stay.node === node && stay.from <= to && (stay.to ?? Infinity) >= from);
  return recent
    .filter((outage) => outage.node === null || wasOn(outage) || stays.every(({ from }) => from > outage.from))
    .map((outage) => ({ from: outage.from, to: pauseEnd(turnStartedAt, stays, outage, { all: recent, ofStore }) }))
    .filter(({ to }) => to > turnStartedAt)
    .sort((a, b) => a.from - b.from);
}

/** The outages that are recent enough to bear on a turn that starts at a given time. */
export function outagesSince(time: number, outages: readonly Outage[]): Outage[] {
  let horizon = time - LONGEST_RETURN_MS;
  let countedFrom = time;
  for (const { from, to } of outages.filter(({ node }) => node === null).sort((a, b) => b.to - a.to)) {
    if (to <= horizon) break;
    horizon -= Math.max(0, Math.min(to, countedFrom) - from);
    countedFrom = Math.min(countedFrom, from);
  }
  return outages.filter(({ to }) => to > horizon);
}

/** The outages in which no node served, in order of their start. */
export function outagesOfStore(outages: readonly Outage[]): Outage[] {
  return outages.filter(({ node }) => node === null).sort((a, b) => a.from - b.from);
}

/** Ends the stays that a node left open when it died. They lasted until its last outage was over. */
export function endStaysOfDead(stays: readonly Stay[], living: readonly string[], outages: readonly Outage[]): Stay[] {
  return stays.map((stay) => {
    if (stay.to !== undefined || living.includes(stay.node)) return stay;
    const ends = outages.filter(({ node }) => node === stay.node).map(({ to }) => to);
    return { ...stay, to: Math.max(stay.from, ...ends) };
  });
}

/** When a period that would have lasted from `start` to `end` is over, if its pauses do not count. */
export function extendedEnd(start: number, end: number, pauses: readonly Pause[]): number {
  let countedUntil = start;
  let extended = end;
  for (const { from, to } of pauses) {
    if (from >= extended) break;
    extended += Math.max(0, to - Math.max(from, countedUntil));
    countedUntil = Math.max(countedUntil, to);
  }
  return extended;
}

/** A node's stays in a room, given who is there now. A player who has just `arrived` starts a new one in any case. */
export function updateStays(
  stays: readonly Stay[],
  { node, present, arrived }: { node: string; present: readonly string[]; arrived?: string },
  now: number,
): Stay[] {
  const goesOn = ({ player, to }: Stay): boolean => to === undefined && present.includes(player) && player !== arrived;
  const kept = stays.map((stay) => (goesOn(stay) ? stay : { ...stay, to: stay.to ?? now }));
  const newcomers = present.filter((player) => !stays.some((stay) => stay.player === player && goesOn(stay)));
  const all = [...kept, ...newcomers.map((player) => ({ node, player, from: now }))];
  // The first is always kept, since every node's outages before it count for the player.
  return all.filter((stay) => {
    const own = all.filter(({ player }) => player === stay.player);
    return stay === own[0] || own.slice(-STAYS_KEPT).includes(stay);
  });
}

/** A sick node is slow to record that a player has left. They have, if they arrived elsewhere during its outage. */
function endedOnLeaving(stay: Stay, stays: readonly Stay[], outages: readonly Outage[]): Stay {
  const wasSickAt = (time: number): boolean =>
    outages.some(({ node, from, to, returnMs }) => node === stay.node && from <= time && time <= to + returnMs);
  const moves = stays.filter(({ node, from }) => node !== stay.node && from > stay.from && wasSickAt(from));
  return { ...stay, to: Math.min(stay.to ?? Infinity, ...moves.map(({ from }) => from)) };
}

/**
 * When an outage stops holding the clock: at the player's return, or else when the time to return is up. That time does
 * not run while no node serves. A player who stayed connected needs none for a turn that begins after the outage.
 */
function pauseEnd(
  turnStartedAt: number,
  stays: readonly Stay[],
  outage: Outage,
  { all, ofStore }: Record<"all" | "ofStore", readonly Outage[]>,
): number {
  const arrivedAt = returnedAt(outage, stays);
  const isMidTurn = turnStartedAt < Math.min(outage.to, arrivedAt);
  const hasStayed = stays.some(
    ({ node, from, to = Infinity }) =>
      node === (outage.node ?? node) && from <= outage.to && to > outage.to + CLOSE_NOTED_MS,
  );
  const returnMs = hasStayed ? outage.returnMs : returnMsAfterLeaving(outage, all);
  const backAt = arrivedAt + (isMidTurn ? Math.min(RESEND_MS, arrivedAt - turnStartedAt) : 0);
  if (returnMs === 0 || (hasStayed && !isMidTurn)) return Math.min(backAt, outage.to);
  return Math.min(backAt, extendedEnd(outage.to, outage.to + returnMs, ofStore));
}

/** The time to return for a player whose connection closed. A short stall closes none, so it gives no such time. */
function returnMsAfterLeaving(outage: Outage, all: readonly Outage[]): number {
  if (outage.node === null || outage.returnMs === 0) return outage.returnMs;
  const isInTheWay = ({ node, from, to, returnMs }: Outage): boolean =>
    node !== null &&
    node !== outage.node &&
    to - from > HINDRANCE_MS &&
    from < outage.to + FIND_NODE_MS &&
    to + returnMs > outage.from;
  return all.some(isInTheWay) ? LONGEST_RETURN_MS : Math.max(outage.returnMs, FIND_NODE_MS);
}

/** When the player next arrived: after the outage, or during it on a node that it spared. */
function returnedAt({ node, from, to }: Outage, stays: readonly Stay[]): number {
  const isReturn = (stay: Stay): boolean => stay.from >= (node === null || stay.node === node ? to : from);
  return Math.min(...stays.filter(isReturn).map((stay) => stay.from));
}
