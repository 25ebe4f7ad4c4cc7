// Which faults of the server's stopped a player's clock, and for how long. Every time here is game time.

/** A period in which a node, or the whole store, did not serve. */
export interface Outage {
  /** `null` if no node served. */
  readonly node: string | null;
  readonly from: number;
  readonly to: number;
  /** How long after `to` a client may still be on its way back. */
  readonly returnMs: number;
}

/** A period in which a player followed a timed room through one node. */
export interface Stay {
  readonly node: string;
  readonly player: string;
  readonly from: number;
  /** Missing while the player is there, and for good if the node dies first. */
  readonly to?: number;
}

/** A period that does not count against a player's clock. */
export interface Pause {
  readonly from: number;
  readonly to: number;
}

/** How long a client that has come back in mid-turn has to send its move again. */
const RESEND_MS = 500;
const STAYS_KEPT = 8;

/**
 * The pauses of a turn, in order of their start. Each lasts from the start of an outage that cut the player off until
 * they are back, or should be. A player with no stay may have been on any node.
 */
export function pausesOf(turnStartedAt: number, stays: readonly Stay[], outages: readonly Outage[]): Pause[] {
  const wasOn = ({ node, from, to }: Outage): boolean =>
    stays.some((stay) => stay.node === node && stay.from <= to && (stay.to ?? Infinity) >= from);
  return outagesSince(turnStartedAt, outages)
    .filter((outage) => outage.node === null || stays.length === 0 || wasOn(outage))
    .map((outage) => {
      const backAt = returnedAt(outage, stays) + (turnStartedAt < outage.to ? RESEND_MS : 0);
      return { from: outage.from, to: Math.min(backAt, outage.to + outage.returnMs) };
    })
    .sort((a, b) => a.from - b.from);
}

/** The outages from which a client may not have been back by a given time. */
export function outagesSince(time: number, outages: readonly Outage[]): Outage[] {
  return outages.filter(({ to, returnMs }) => to + returnMs > time);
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
  return all.filter((stay, at) => all.slice(at).filter(({ player }) => player === stay.player).length <= STAYS_KEPT);
}

/** When the player next arrived: after the outage, or during it on a node that it spared. */
function returnedAt({ node, from, to }: Outage, stays: readonly Stay[]): number {
  const isReturn = (stay: Stay): boolean => stay.from >= (node === null || stay.node === node ? to : from);
  return Math.min(...stays.filter(isReturn).map((stay) => stay.from));
}
