// Rooms and finished games as clients see them. What the stores keep is in `store/stored-room.ts`.
import type { GameRecord, GameSnapshot, RoomSnapshot } from "@tictactoe/shared/protocol";
import type { LazyGame } from "./lazy-game.js";
import type { Room } from "./room.js";

/** A room as clients see it at a given time. */
export function roomView(room: Room, now: number): RoomSnapshot {
  const turnEndsInMs = room.turnEndsAt && Math.max(0, Math.floor(room.turnEndsAt - now));
  return {
    code: room.code,
    version: room.version,
    opponent: room.opponent,
    private: room.private,
    turnSeconds: room.turnSeconds,
    rules: room.engine.rules,
    players: room.seats,
    draws: room.draws,
    game: room.game && gameView(room, room.game, turnEndsInMs),
  };
}

/** A finished game as clients see it, from its room as that stood at the end. */
export function recordView(room: Room): GameRecord {
  const { X, O } = room.seats;
  if (!room.game || !X || !O) throw new Error(`The archive holds no game for room ${room.code}.`);
  return {
    ...gameView(room, room.game),
    rules: room.engine.rules,
    players: { X, O },
    opponent: room.opponent,
    endedAt: new Date(room.updatedAt).toISOString(),
  };
}

function gameView(room: Room, game: LazyGame, turnEndsInMs?: number): GameSnapshot {
  return {
    id: room.gameId,
    board: game.board,
    moves: game.moves,
    state: game.state,
    turn: game.turn,
    reason: room.reason,
    line: game.line,
    taunt: room.taunt,
    turnEndsInMs,
    rematch: room.rematch,
    assisted: room.assisted,
  };
}
