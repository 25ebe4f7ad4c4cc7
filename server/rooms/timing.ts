// What starts a room's clocks, and what a turn costs. All of this is pure.

import { SYMBOLS, symbolAtPly } from "@tictactoe/shared/rules";
import type { Turn } from "../clocks/deadlines.js";
import type { ChangeContext } from "../core/services.js";
import { isAwaited, isTimed, type Room, type StartedRoom, symbolToMove, turnMs, turnOf } from "./room.js";

/** The context of a change that may end a turn. */
export interface TurnContext extends ChangeContext {
  /** What is left of a turn, with the time that outages took given back. */
  readonly msLeftIn?: (turn: Turn) => number;
}

/** When the turn after some moves ends, if it starts now. A quick match waits that long for a player who has not come. */
export function deadlineFor(room: Room, plies: number, { gameTime }: ChangeContext): number | undefined {
  const symbol = symbolAtPly(plies);
  if (!isTimed(room) || room.players[symbol]?.level) return undefined;
  return isAwaited(room, symbol) && room.opponent !== "anyone" ? undefined : gameTime + turnMs(room, plies);
}

/** Stops a clock for the whole game. The side to move keeps what is left of its time, and gains some seconds. */
export function stopClock(room: StartedRoom, context: TurnContext, gainedSeconds = 0): StartedRoom {
  const symbol = room.timeLeftMs && symbolToMove(room);
  if (!symbol || !room.timeLeftMs) return room;
  const turn = isAwaited(room, symbol) ? undefined : turnOf(room);
  const leftMs = turn ? (context.msLeftIn?.(turn) ?? turn.announcedEnd - context.gameTime) : Infinity;
  // What is left of `startSeconds` is not kept.
  const keptMs = Math.round(Math.max(0, Math.min(leftMs, room.timeLeftMs[symbol])));
  return {
    ...room,
    timeLeftMs: { ...room.timeLeftMs, [symbol]: keptMs + 1000 * gainedSeconds },
    turnEndsAt: undefined,
  };
}

/** Takes away what the moves from a ply on have added, but leaves each side one increment, so that it loses nobody the game. */
export function withoutIncrements(room: StartedRoom, fromPly: number): StartedRoom {
  if (!room.timeLeftMs || !room.clock) return room;
  const incrementMs = 1000 * room.clock.increment;
  const timeLeftMs = { ...room.timeLeftMs };
  for (let ply = fromPly; ply < room.game.moves.length; ply++) {
    const symbol = symbolAtPly(ply);
    if (room.players[symbol]?.level) continue;
    timeLeftMs[symbol] -= Math.max(0, Math.min(incrementMs, timeLeftMs[symbol] - incrementMs));
  }
  return { ...room, timeLeftMs };
}

/** If a change has started a timed game, the clock of each person who is not `present` waits for `arrive`. */
export function awaitAbsent(before: Room | undefined, room: Room, present: string[], context: ChangeContext): Room {
  if (!room.game || room.game.id === before?.game?.id || !isTimed(room)) return arrive(room, present, context);
  const waiting = { ...room, awaited: SYMBOLS.filter((symbol) => room.players[symbol]?.id) };
  return arrive({ ...waiting, turnEndsAt: deadlineFor(waiting, room.game.moves.length, context) }, present, context);
}

/** Notes that some players are in the room. If the side to move was awaited, its clock starts. */
export function arrive<Value extends Room>(room: Value, playerIds: readonly string[], context: ChangeContext): Value {
  const awaited = room.awaited?.filter((symbol) => !playerIds.some((id) => id === room.players[symbol]?.id));
  const symbol = awaited && symbolToMove(room);
  if (!awaited || !symbol || !room.game || awaited.length === room.awaited?.length) return room;
  const after = { ...room, awaited: awaited.length > 0 ? awaited : undefined };
  if (isAwaited(after, symbol) || !isAwaited(room, symbol)) return after;
  return { ...after, turnEndsAt: deadlineFor(after, room.game.moves.length, context), extraMs: undefined };
}
