// Rooms and finished games as clients see them. `shared/protocol/messages.ts` has the schemas.

import type { GameRecord, GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import { toMove, variantOf } from "@tictactoe/shared/rules";
import { isAwaited, isRunning, isStarted, type Room, type StartedRoom, symbolToMove, turnOf } from "./room.js";

/** A room at a game time. `end` is the turn's deadline, if more is known of it than the room says. */
export function roomView(room: Room, now: number, end?: number): RoomSnapshot {
  const symbol = symbolToMove(room);
  const turn = symbol && !isAwaited(room, symbol) ? turnOf(room) : undefined;
  const turnEndsInMs =
    turn && Math.floor(Math.max(0, Math.min((end ?? turn.announcedEnd) - now, turn.endsAt - turn.startedAt)));
  return shownFields(room, isStarted(room) ? gameView(room, turnEndsInMs) : null);
}

/** The fields that a room's snapshot and its stored form share. Each has its own form of the game. */
export function shownFields<Game>(room: Room, game: Game): Omit<RoomSnapshot, "game"> & { game: Game } {
  return {
    code: room.code,
    version: room.version,
    opponent: room.opponent,
    private: room.private,
    turnSeconds: room.turnSeconds,
    rules: room.rules,
    players: room.players,
    draws: room.draws,
    game,
    startSeconds: room.startSeconds,
    tournament: room.tournament,
    clock: room.clock,
  };
}

/** A finished game, from the room as it stood when the game ended. */
export function recordView(room: StartedRoom): GameRecord {
  const { rules, opponent, tournament } = room;
  const { X, O } = room.players;
  if (!X || !O) throw new Error(`Game ${room.game.id} lacks a player.`);
  const endedAt = new Date(room.updatedAt).toISOString();
  return { ...gameView(room), rules, players: { X, O }, opponent, tournament, endedAt };
}

function gameView(room: StartedRoom, turnEndsInMs?: number): GameSnapshot {
  const { game, timeLeftMs: stored, awaited, openingPlies } = room;
  const turn = symbolToMove(room);
  const timeLeftMs = stored && turn ? { ...stored, [turn]: Math.min(stored[turn], turnEndsInMs ?? Infinity) } : stored;
  const last = game.moves.at(-1);
  const details = variantOf(room.rules).details(game.board, last ? toMove(last) : null, !isRunning(room));
  // Several spreads in one literal would cost more than all the rest of the view.
  return Object.assign(
    {},
    game,
    { offered: undefined, turn, turnEndsInMs, timeLeftMs, awaited, openingPlies },
    details,
  );
}
