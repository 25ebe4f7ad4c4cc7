// The JSON that both stores keep for a room and for a finished game. It is a released format: a field may be added if
// its absence has a meaning, and any other change needs a migration.
import type { GameState, PlayerSymbol, Rules } from "@tictactoe/shared/rules";
import { engineFor } from "../model/engines.js";
import { LazyGame, type Pair } from "../model/lazy-game.js";
import type { Room, Seats } from "../model/room.js";

interface StoredRoom {
  readonly updatedAt: number;
  readonly turnEndsAt?: number;
  readonly openingPlies?: number;
  readonly keyClaims?: readonly string[];
  readonly room: {
    readonly code: string;
    readonly version: number;
    readonly opponent: Room["opponent"];
    readonly private: boolean;
    readonly turnSeconds: number | null;
    readonly rules: Rules;
    readonly players: Seats;
    readonly draws: number;
    readonly game: StoredGame | null;
  };
}

interface StoredGame {
  readonly id: string;
  readonly board: readonly string[];
  readonly moves: Pair[];
  readonly state: GameState;
  readonly reason?: string;
  readonly line?: Pair[];
  readonly taunt?: string;
  readonly rematch?: readonly PlayerSymbol[];
  readonly assisted?: true;
}

/** The text that a store keeps for a room. */
export function toStored(room: Room): string {
  const { game } = room;
  const stored: StoredRoom = {
    updatedAt: room.updatedAt,
    turnEndsAt: room.turnEndsAt,
    openingPlies: room.openingPlies || undefined,
    keyClaims: room.keyClaims,
    room: {
      code: room.code,
      version: room.version,
      opponent: room.opponent,
      private: room.private,
      turnSeconds: room.turnSeconds,
      rules: room.engine.rules,
      players: room.seats,
      draws: room.draws,
      game: game && {
        id: room.gameId,
        board: game.board,
        moves: game.moves,
        state: game.state,
        reason: room.reason,
        line: game.line,
        taunt: room.taunt,
        rematch: room.rematch,
        assisted: room.assisted,
      },
    },
  };
  return JSON.stringify(stored);
}

/** The reverse of `toStored`. */
export function fromStored(text: string): Room {
  const { updatedAt, turnEndsAt, openingPlies = 0, keyClaims, room }: StoredRoom = JSON.parse(text);
  const { game } = room;
  const engine = engineFor(room.rules);
  return {
    code: room.code,
    version: room.version,
    updatedAt,
    opponent: room.opponent,
    private: room.private,
    turnSeconds: room.turnSeconds,
    engine,
    seats: room.players,
    draws: room.draws,
    keyClaims,
    game: game && new LazyGame(engine, { board: game.board, moves: game.moves, state: game.state, line: game.line }),
    gameId: game?.id ?? "",
    reason: game?.reason,
    taunt: game?.taunt,
    turnEndsAt,
    rematch: game?.rematch,
    openingPlies,
    assisted: game?.assisted,
  };
}
