// Everything that a store must do for one change of a room. It is decided here, and both stores only carry it out.

import { countsInTotals, type Totals } from "@tictactoe/shared/protocol";
import { GRACE_MS, isQueuedInTime } from "../clocks/deadlines.js";
import type { ChangeContext } from "../core/services.js";
import { shortestLifeMs } from "../core/sweep.js";
import { type ArchivedGame, type Lifetimes, RUNNING_FIRST, type Write } from "../store/store.js";
import {
  claimsOf,
  humansIn,
  isComputersTurn,
  isFinished,
  isRunning,
  isStarted,
  isWaitingForMatch,
  type Room,
  type StartedRoom,
  winnerOf,
} from "./room.js";
import { encodeRoom } from "./stored.js";

/** How often a waiting quick match is checked for a player who is no longer connected. */
const MATCH_CHECK_MS = 5000;
/** How long the computer may be to move before its search is presumed lost, and any node starts another. */
const THINKING_CHECK_MS = 2000;
/** How long after a tournament's game its room is looked at, to record a result that a crash lost, and to close it. */
const RESULT_CHECK_MS = 10_000;

const NO_CLAIMS: readonly string[] = [];

/** The write that replaces `before` with `room`, or adds `room`. */
export function roomWrite(
  before: Room | undefined,
  room: Room,
  { now, gameTime }: Pick<ChangeContext, "now" | "gameTime">,
  lifetimes: Lifetimes,
): Write {
  // Once a room has a game, its claims do not change.
  const isSeating = !before?.game;
  const held = isSeating && before ? claimsOf(before) : NO_CLAIMS;
  const wanted = isSeating ? claimsOf(room) : NO_CLAIMS;
  const endsGame = isFinished(room) && !(before && isFinished(before) && before.game?.id === room.game?.id);
  const isQueued = isQueuedInTime(before?.turnEndsAt, room.turnEndsAt, gameTime);
  return {
    code: room.code,
    version: room.version,
    updatedAt: room.updatedAt,
    replaces: before?.version ?? 0,
    data: encodeRoom(room),
    takes: wanted.filter((claim) => !held.includes(claim)),
    releases: held.filter((claim) => !wanted.includes(claim)),
    expiryCheckAt: before ? undefined : nextExpiryCheck(room, lifetimes, now),
    clockCheckBy: isQueued ? undefined : nextClockCheck(room, gameTime),
    listing: {
      players: humansIn(room),
      isSeating,
      isUnfinished: !isFinished(room),
      rank: lobbyRankOf(room),
      variant: room.rules.variant,
    },
    startsTurn: room.turnEndsAt !== undefined && !room.extraMs,
    game: endsGame && isStarted(room) ? archivedGame(room) : undefined,
  };
}

/** Where a finished game is listed, and what it adds to its players' totals. */
export function archivedGame(room: StartedRoom): ArchivedGame {
  const winner = winnerOf(room);
  const totalFor = (id: string): keyof Totals | undefined => {
    if (!countsInTotals({ opponent: room.opponent, assisted: room.game.assisted })) return undefined;
    if (!winner) return "draws";
    return room.players[winner]?.id === id ? "wins" : "losses";
  };
  const players = humansIn(room).map((id) => ({ id, total: totalFor(id) }));
  return { id: room.game.id, endedAt: room.updatedAt, tournament: room.tournament, players };
}

/** A room's place in `list`, highest first; `null` if it is not listed. */
export function lobbyRankOf(room: Room): number | null {
  return room.private || !room.game ? null : room.updatedAt + (isRunning(room) ? RUNNING_FIRST : 0);
}

/** The game time at which the clock queue should next bring the room up, if at all. */
export function nextClockCheck(room: Room, now: number): number | undefined {
  if (isWaitingForMatch(room)) return now + MATCH_CHECK_MS;
  if (isComputersTurn(room)) return now + THINKING_CHECK_MS;
  if (room.tournament && isFinished(room)) return now + RESULT_CHECK_MS;
  return room.turnEndsAt && room.turnEndsAt + (room.extraMs ?? 0) + GRACE_MS;
}

/** The wall time at which the room closes, unless it changes first. */
export function expiresAt(room: Room, lifetimes: Lifetimes): number {
  return room.updatedAt + 1000 * (isRunning(room) ? lifetimes.abandonedSeconds : lifetimes.idleSeconds);
}

/** When to look at the room next. No change can make it expire before then, so no change rewrites this time. */
export function nextExpiryCheck(room: Room, lifetimes: Lifetimes, now: number): number {
  return Math.min(expiresAt(room, lifetimes), now + shortestLifeMs(lifetimes));
}
