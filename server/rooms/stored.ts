// A room in the store: its JSON, which a finished game has too, and the write that keeps its indexes. The JSON is a
// released format: a field may be added if its absence has a meaning, and any other change needs a migration.

import { countsInTotals, type Totals } from "@tictactoe/shared/protocol";
import { GameState, symbolAtPly } from "@tictactoe/shared/rules";
import { GRACE_MS, isQueuedInTime } from "../clocks/deadlines.js";
import type { ChangeContext } from "../core/services.js";
import { shortestLifeMs } from "../core/sweep.js";
import { decoder } from "../store/reader.js";
import { type ArchivedGame, type Lifetimes, type Row, RUNNING_FIRST, type Write } from "../store/store.js";
import {
  claimsOf,
  dueAtOf,
  engineFor,
  humansIn,
  innerSchema,
  isComputersTurn,
  isFinished,
  isRunning,
  isStarted,
  isTimed,
  isWaitingForMatch,
  type Room,
  type StartedRoom,
  shownSchema,
  turnOf,
  winnerOf,
} from "./room.js";
import { shownFields } from "./view.js";

const FREE = ".".charCodeAt(0);

/** The text that a store keeps for a room. */
export function encodeRoom(value: Room): string {
  const { updatedAt, turnEndsAt, extraMs, openingPlies, keyClaims, awaited, timeLeftMs } = value;
  const room = shownFields(value, value.game);
  return JSON.stringify({ updatedAt, turnEndsAt, extraMs, openingPlies, keyClaims, awaited, timeLeftMs, room });
}

const decode = decoder("game", innerSchema.extend({ room: shownSchema }), ({ room, ...rest }): Room | undefined => {
  // A deadline with no turn to end would be due for ever.
  const turnEndsAt = isTimed(room) && room.game?.state === GameState.PLAYING ? rest.turnEndsAt : undefined;
  const value = { ...room, ...rest, rules: engineFor(room.rules).rules, turnEndsAt };
  return isConsistent(value) ? value : undefined;
});

/** The room in a row. Its turn starts no earlier than the time at which a shared store took the write that began it. */
export function decodeRoom(row: Row): Room | undefined {
  const room = decode(row);
  if (room?.code !== row.name || room.version !== row.version) return undefined;
  const turn = turnOf(room);
  const delayMs = turn ? (row.turnSavedAt ?? 0) - turn.startedAt : 0;
  return turn && delayMs > 0 ? { ...room, turnEndsAt: turn.endsAt + delayMs } : room;
}

/** The finished game in a row of the archive. */
export function decodeGame(row: Row): StartedRoom | undefined {
  const room = decode(row);
  return room && isStarted(room) && room.game.id === row.name && !isRunning(room) ? room : undefined;
}

/** Whether a room's game has two players, and its moves fill exactly the marked cells of its board, in turn. */
function isConsistent(room: Room): boolean {
  const { game, players } = room;
  const { rows, cols } = room.rules;
  if (!game) return (players.X === null) !== (players.O === null);
  if (!players.X || !players.O || isRunning(room) !== (game.reason === undefined)) return false;
  if (Boolean(room.clock) !== Boolean(room.timeLeftMs)) return false;
  if (game.board.length !== rows || game.board.some((row) => row.length !== cols)) return false;
  // Each move takes its mark off this copy, which must end up empty.
  const cells = Buffer.from(game.board.join(""));
  const areInPlace = game.moves.every((pair, ply) => {
    const [row, col] = pair;
    if (pair.length !== 2 || !Number.isInteger(row) || !Number.isInteger(col) || col < 0 || col >= cols) return false;
    if (cells[row * cols + col] !== symbolAtPly(ply).charCodeAt(0)) return false;
    cells[row * cols + col] = FREE;
    return true;
  });
  return areInPlace && cells.equals(Buffer.allocUnsafe(rows * cols).fill(FREE));
}

/** How often a waiting quick match is checked for a player who is no longer connected. */
const MATCH_CHECK_MS = 5000;
/** How long the computer may be to move before its search is presumed lost, and any node starts another. */
const THINKING_CHECK_MS = 2000;
/** How long after a tournament's game its room is looked at, to record a result that a crash lost, and to close it. */
const RESULT_CHECK_MS = 10_000;

/** The write that replaces `before` with `room`, or adds `room`. */
export function roomWrite(
  before: Room | undefined,
  room: Room,
  { now, gameTime }: Pick<ChangeContext, "now" | "gameTime">,
  lifetimes: Lifetimes,
): Write {
  const held = before ? claimsOf(before) : [];
  const wanted = claimsOf(room);
  const endsGame = isFinished(room) && !(before && isFinished(before) && before.game?.id === room.game?.id);
  const isQueued = isQueuedInTime(before && dueAtOf(before), dueAtOf(room), gameTime);
  const isSameTurn = room.turnEndsAt === before?.turnEndsAt && room.game?.moves.length === before?.game?.moves.length;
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
      isSeating: !before?.game,
      isUnfinished: !isFinished(room),
      rank: lobbyRankOf(room),
      variant: room.rules.variant,
    },
    startsTurn: room.turnEndsAt !== undefined && !room.extraMs && !isSameTurn,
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
  const dueAt = dueAtOf(room);
  if (dueAt !== undefined && dueAt > now) return dueAt + GRACE_MS;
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
