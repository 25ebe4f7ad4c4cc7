// When the client tries again, and how long it waits first. Pure: elapsed time and chance are handed in.
import type { Request, RoomSnapshot } from "@tictactoe/shared/protocol";
import type { RequestError } from "./errors.js";

const FIRST_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 5000;
/** The first tries do not back off, since a balancer without health checks may pick a dead node several times. */
const QUICK_TRIES = 12;
/** How long to retry a request that a limit refuses. A limit on a count may never lift by itself. */
const GIVE_UP_AFTER_MS = 30_000;
/** These can find a server full or busy, and no running game waits on them. */
const GIVE_UP_WHEN_UNAVAILABLE: readonly Request["type"][] = ["create", "tournament.create", "hint", "review", "judge"];
const CHANGE_NODE_AFTER_MS = 1500;

/** How long a command that prints and exits waits for each answer. */
export const COMMAND_TIMEOUT_MS = 15_000;

/** The longest that the client waits at a time, whatever a server asks for. */
export const LONGEST_WAIT_MS = 60_000;

/** How long to wait before following a room again, after a refusal that names no time. */
export const FOLLOW_RETRY_MS = 1000;

/** How long to wait before a try to reconnect, counted from 0. The jitter keeps clients from all returning at once. */
export function backoffMs(attempt: number, random: () => number = Math.random): number {
  const ceiling = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** Math.max(0, attempt + 1 - QUICK_TRIES));
  return Math.round((ceiling * (1 + random())) / 2);
}

/**
 * How long to wait before resending a refused request that was first made `elapsedMs` ago; `undefined` if the refusal
 * is final. A game in progress waits for a failing store, and a review for a busy server, for as long as it takes.
 */
export function retryDelayMs(
  type: Request["type"],
  refusal: RequestError,
  elapsedMs: number,
  random: () => number = Math.random,
): number | undefined {
  if (refusal.retryAfterMs === undefined) return undefined;
  const isQueued = type === "review" && !refusal.storeDown;
  const neverGivesUp = refusal.code === "unavailable" && (isQueued || !GIVE_UP_WHEN_UNAVAILABLE.includes(type));
  if (!neverGivesUp && Math.max(elapsedMs, refusal.retryAfterMs) > GIVE_UP_AFTER_MS) return undefined;
  return refusal.retryAfterMs * (1 + random() / 4);
}

/**
 * Whether to reconnect, after a request has been refused on one connection for `elapsedMs`. Behind a balancer, another
 * node may still reach the store. A refused `hello` moves on at once: its connection has nothing to lose, and may be
 * to the very node that has just sent the client away. `backoffMs` spaces those tries out.
 */
export function shouldChangeNode(type: Request["type"], refusal: RequestError, elapsedMs: number): boolean {
  return refusal.storeDown === true && (type === "hello" || elapsedMs > CHANGE_NODE_AFTER_MS);
}

// The server cannot recognise a repeated `undo`, nor a repeated `move` that has been undone. So after a reply was lost,
// the client compares two snapshots of the room.

/** Whether a move that `before` shows has been taken back. Only an undo removes a move from a game. */
export function hasLostMoves(before: RoomSnapshot, after: RoomSnapshot): boolean {
  const later = after.game;
  if (!before.game || before.game.id !== later?.id) return false;
  return before.game.moves.some(([row, col], ply) => later.moves[ply]?.[0] !== row || later.moves[ply]?.[1] !== col);
}

/** Whether the game has left the position of `before`, and an undo has brought it back. */
export function hasReturnedToPosition(before: RoomSnapshot, after: RoomSnapshot): boolean {
  if (!before.game || before.game.id !== after.game?.id || !after.game.turn) return false;
  if (after.game.moves.length !== before.game.moves.length || hasLostMoves(before, after)) return false;
  // An undo marks the game as assisted. In a timed game that was so already, new versions prove nothing, because
  // a server may also write one when it restarts the clock after an outage.
  if (!after.game.assisted || (before.game.assisted && (before.turnSeconds !== null || before.clock))) return false;
  return after.version >= before.version + 2;
}
