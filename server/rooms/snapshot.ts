import type { GameRecord, GameSnapshot, RequestId, RoomSnapshot } from "@tictactoe/shared/protocol";
import type { Game, Move } from "@tictactoe/shared/rules";
import { engineFor } from "./engines.js";
import { gameFor, type Room, type Seats } from "./room.js";

/** What a store keeps: the room as clients see it, beside what only the server needs. */
interface Stored {
  updatedAt: number;
  turnEndsAt?: number;
  openingPlies?: number;
  room: RoomSnapshot & { opponent: Room["opponent"]; players: Seats };
}

/** A room with its JSON, encoded once for the store, the archive and every follower. */
export class Snapshot {
  /** The fields that only the start or end of a game changes. They are most of the room, so versions share them. */
  readonly #setting: string;
  readonly #game: string;

  constructor(
    readonly room: Room,
    previous?: Snapshot,
  ) {
    const isSame = previous && previous.room.seats === room.seats && previous.room.draws === room.draws;
    this.#setting = isSame ? previous.#setting : JSON.stringify(settingOf(room)).slice(1, -1);
    this.#game = JSON.stringify(room.game && gameView(room, room.game));
  }

  /** The reverse of `toStored`. */
  static fromStored(text: string): Snapshot {
    return new Snapshot(restore(JSON.parse(text)));
  }

  /** The text that a store keeps. It is part of the stores' format. */
  toStored(): string {
    const { updatedAt, turnEndsAt, openingPlies } = this.room;
    const clock = turnEndsAt ? `"turnEndsAt":${turnEndsAt},` : "";
    const opening = openingPlies ? `"openingPlies":${openingPlies},` : "";
    return `{"updatedAt":${updatedAt},${clock}${opening}"room":${this.#json(this.#game)}}`;
  }

  /** The `room` message: a reply if it has an id, else a push. */
  toMessage(id?: RequestId): string {
    const { room } = this;
    // A running clock is given as of sending, so that game alone is encoded afresh.
    const game = room.turnEndsAt && room.game ? JSON.stringify(gameView(room, room.game, Date.now())) : this.#game;
    return `{"type":"room",${id === undefined ? "" : `"id":${JSON.stringify(id)},`}"room":${this.#json(game)}}`;
  }

  #json(game: string): string {
    return `{"code":"${this.room.code}","version":${this.room.version},${this.#setting},"game":${game}}`;
  }
}

/** A room as clients see it at a given time. */
export function viewOf(room: Room, now: number): RoomSnapshot {
  return {
    code: room.code,
    version: room.version,
    ...settingOf(room),
    game: room.game && gameView(room, room.game, now),
  };
}

function settingOf(room: Room): Omit<RoomSnapshot, "code" | "version" | "game"> {
  return {
    opponent: room.opponent,
    private: room.private,
    turnSeconds: room.turnSeconds,
    rules: room.engine.rules,
    players: room.seats,
    draws: room.draws,
  };
}

/** A finished game as clients see it, from its room as that stood at the end. */
export function recordOf(room: Room): GameRecord {
  const { X, O } = room.seats;
  if (!room.game || !X || !O) throw new Error(`The archive holds no game for room ${room.code}.`);
  const endedAt = new Date(room.updatedAt).toISOString();
  return {
    ...gameView(room, room.game),
    rules: room.engine.rules,
    players: { X, O },
    opponent: room.opponent,
    endedAt,
  };
}

function gameView(room: Room, game: Game, now?: number): GameSnapshot {
  return {
    id: room.gameId,
    board: game.board.toRows(),
    moves: game.moves.map(toPair),
    state: game.state,
    turn: game.turn,
    reason: room.reason,
    line: game.winningLine?.map(toPair),
    taunt: room.taunt,
    turnEndsInMs: now && room.turnEndsAt && Math.max(0, Math.floor(room.turnEndsAt - now)),
    rematch: room.rematch,
    assisted: room.assisted,
  };
}

function restore({ updatedAt, turnEndsAt, openingPlies = 0, room }: Stored): Room {
  const engine = engineFor(room.rules);
  const played = gameFor(room.players, engine)?.playAll(room.game?.moves.map(toMove) ?? []) ?? null;
  const forfeited = played && room.game?.state !== played.state;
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
    game: forfeited ? played.forfeit(room.game?.state === "X_WON" ? "O" : "X") : played,
    gameId: room.game?.id ?? "",
    reason: room.game?.reason,
    taunt: room.game?.taunt,
    turnEndsAt,
    rematch: room.game?.rematch,
    openingPlies,
    assisted: room.game?.assisted || undefined,
  };
}

const toPair = ({ row, col }: Move): [number, number] => [row, col];
const toMove = ([row, col]: [number, number]): Move => ({ row, col });
