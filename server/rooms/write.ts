// Everything that a store must do for one change of a room. It is decided here, and both stores only carry it out.
import { countsInTotals, type Totals } from "@tictactoe/shared/protocol";
import { isQueuedInTime, nextClockCheck } from "../clocks/deadlines.js";
import { claimsOf } from "../model/claims.js";
import { type Lifetimes, nextExpiryCheck } from "../model/expiry.js";
import type { ChangeContext } from "../model/play.js";
import { humansIn, isRunning, type Room } from "./room.js";

/** Added to a running game's lobby rank. It is above any time before the year 2109, and a sum keeps its fraction. */
export const RUNNING_FIRST = 2 ** 42;

/** One atomic write. It applies only if the store holds the version before `room`'s, or no room at all for version 1. */
export interface Write {
  readonly room: Room;
  /** The ids of the humans who have a seat. */
  readonly players: readonly string[];
  /** Whether the room is waiting or running, and so belongs in its players' `welcome`. */
  readonly isUnfinished: boolean;
  /** The room's place in `list`, highest first; `null` if it is not listed. */
  readonly lobbyRank: number | null;
  /** Set until both seats are taken. After that no write changes the players or the claims. */
  readonly claims: ClaimChanges | undefined;
  /** Set for a new room: its place in the expiry queue. */
  readonly expiryCheckAt: number | undefined;
  /** Set if the clock queue must bring the room up by this time. It may hold an earlier one already. */
  readonly clockCheckBy: number | undefined;
  /** Whether the write starts a timed turn. A store that is shared notes when it took it: see `withTurnFrom`. */
  readonly startsTurn: true | undefined;
  /** Set if this write ends a game. The room as it now stands is then archived under the game's id. */
  readonly archive: readonly PlayerResult[] | undefined;
}

/** The claims that a write takes and gives up. */
export interface ClaimChanges {
  readonly takes: readonly string[];
  readonly releases: readonly string[];
}

/** A player whose history gains a game, and which of their totals goes up by one, if any does. */
export interface PlayerResult {
  readonly playerId: string;
  readonly total: keyof Totals | undefined;
}

/** The deletion of a room, if the store still holds this version. Its finished games stay. */
export interface Removal {
  readonly code: string;
  readonly version: number;
  readonly reason: string;
  readonly players: readonly string[];
  readonly releases: readonly string[];
}

/** The write that replaces `before` with `changed`, or adds `changed` as a new room. */
export function planWrite(
  before: Room | undefined,
  changed: Room,
  { now, gameTime }: ChangeContext,
  lifetimes: Lifetimes,
): Write {
  const room: Room = { ...changed, version: (before?.version ?? 0) + 1, updatedAt: now };
  const players = humansIn(room);
  return {
    room,
    players,
    isUnfinished: !room.game?.isOver,
    lobbyRank: lobbyRankOf(room),
    claims: before?.game ? undefined : planClaims(before, room),
    expiryCheckAt: before ? undefined : nextExpiryCheck(room, lifetimes, now),
    clockCheckBy: before && isQueuedInTime(before, room, gameTime) ? undefined : nextClockCheck(room, gameTime),
    startsTurn: (room.turnEndsAt !== undefined && !room.extraMs) || undefined,
    archive: endsGame(before, room) ? players.map((id) => ({ playerId: id, total: totalFor(room, id) })) : undefined,
  };
}

/** A room's place in `list`, highest first; `null` if it is not listed. */
export function lobbyRankOf(room: Room): number | null {
  return room.private || !room.game ? null : room.updatedAt + (isRunning(room) ? RUNNING_FIRST : 0);
}

/** The deletion of a room. */
export function planRemoval(room: Room, reason: string): Removal {
  return { code: room.code, version: room.version, reason, players: humansIn(room), releases: claimsOf(room) };
}

function planClaims(before: Room | undefined, room: Room): ClaimChanges {
  const held = before ? claimsOf(before) : [];
  const wanted = claimsOf(room);
  return {
    takes: wanted.filter((claim) => !held.includes(claim)),
    releases: held.filter((claim) => !wanted.includes(claim)),
  };
}

function endsGame(before: Room | undefined, after: Room): boolean {
  return after.game?.isOver === true && !(before?.game?.isOver && before.gameId === after.gameId);
}

function totalFor(room: Room, playerId: string): keyof Totals | undefined {
  if (!countsInTotals(room)) return undefined;
  const winner = room.game?.winner;
  if (!winner) return "draws";
  return room.seats[winner]?.id === playerId ? "wins" : "losses";
}
