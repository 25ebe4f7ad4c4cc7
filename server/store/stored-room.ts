// The JSON that both stores keep for a room and for a finished game. It is a released format: a field may be added if
// its absence has a meaning, and any other change needs a migration.
import type { GameState, PlayerSymbol, Rules, RulesEngine } from "@tictactoe/shared/rules";
import { engineFor } from "../model/engines.js";
import { optional, sharedJson } from "../model/json.js";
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
  /** An array of pairs, which `fromStored` reads as text where it can. */
  readonly moves: Pair[] | string;
  readonly state: GameState;
  readonly reason?: string;
  readonly line?: Pair[];
  readonly taunt?: string;
  readonly rematch?: readonly PlayerSymbol[];
  readonly assisted?: true;
}

/** The moves, as `toStored` writes them. Within a name its quotes would be escaped, so no name can match. */
const MOVES = /"moves":(\[(?:\[\d+,\d+\](?:,\[\d+,\d+\])*)?\])/;

/** The text that a store keeps for a room: the JSON of a `StoredRoom`. */
export function toStored(room: Room): string {
  return (
    `{"updatedAt":${room.updatedAt}${optional("turnEndsAt", room.turnEndsAt)}` +
    `${optional("openingPlies", room.openingPlies || undefined)}${optional("keyClaims", room.keyClaims)},` +
    `"room":{"code":"${room.code}","version":${room.version},"opponent":"${room.opponent}","private":${room.private},` +
    `"turnSeconds":${room.turnSeconds},"rules":${sharedJson(room.engine.rules)},"players":${sharedJson(room.seats)},` +
    `"draws":${room.draws},"game":${room.game && storedGame(room, room.game)}}}`
  );
}

/** The reverse of `toStored`. */
export function fromStored(text: string): Room {
  const stored: StoredRoom = JSON.parse(text.replace(MOVES, '"moves":"$1"'));
  const { updatedAt, turnEndsAt, openingPlies = 0, keyClaims, room } = stored;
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
    game: game && lazyGame(engine, game),
    gameId: game?.id ?? "",
    reason: game?.reason,
    taunt: game?.taunt,
    turnEndsAt,
    rematch: game?.rematch,
    openingPlies,
    assisted: game?.assisted,
  };
}

function storedGame(room: Room, game: LazyGame): string {
  return (
    `{"id":"${room.gameId}","board":${game.boardJson},"moves":${game.movesJson},"state":"${game.state}"` +
    `${optional("reason", room.reason)}${optional("line", game.line)}${optional("taunt", room.taunt)}` +
    `${optional("rematch", room.rematch)}${optional("assisted", room.assisted)}}`
  );
}

function lazyGame(engine: RulesEngine, { board, moves, state, line }: StoredGame): LazyGame {
  const movesJson = typeof moves === "string" ? moves : JSON.stringify(moves);
  return new LazyGame(engine, { board, movesJson, state, line });
}
