// The JSON that a store keeps for a room and for a finished game. It is a released format: a field may be added if its
// absence has a meaning, and any other change needs a migration.

import { cellSchema, faultSchema, LEVELS, OPPONENTS, symbolSchema } from "@tictactoe/shared/protocol";
import { GameState, type Pair, symbolAtPly } from "@tictactoe/shared/rules";
import * as z from "zod";
import { decoder, STORED } from "../store/reader.js";
import type { Row } from "../store/store.js";
import { engineFor, isRunning, isStarted, type Room, type StartedRoom, turnOf } from "./room.js";

const FREE = ".".charCodeAt(0);

const seat = z.object({ id: z.string().nullable(), name: z.string(), level: z.enum(LEVELS).optional(), wins: z.int() });

const storedGame = z.object({
  id: STORED.word,
  board: z.array(z.string()),
  // `isConsistent` checks each move, in a fraction of the time that a schema would add to a list of big games.
  moves: z.custom<Pair[]>(Array.isArray),
  state: z.enum(GameState),
  reason: z.string().optional(),
  fault: faultSchema.optional(),
  line: z.array(cellSchema).optional(),
  taunt: z.string().optional(),
  rematch: z.array(symbolSchema).optional(),
  assisted: z.literal(true).optional(),
});

const storedRoom = z.object({
  updatedAt: STORED.wallTime,
  turnEndsAt: z.number().optional(),
  extraMs: z.number().optional(),
  openingPlies: z.int().optional(),
  keyClaims: z.array(z.string()).optional(),
  room: z.object({
    code: STORED.word,
    version: z.int(),
    opponent: z.enum([...OPPONENTS, "tournament"]),
    tournament: STORED.word.optional(),
    private: z.boolean(),
    turnSeconds: z.int().nullable(),
    startSeconds: z.int().min(0).optional(),
    rules: STORED.rules,
    players: z.object({ X: seat.nullable(), O: seat.nullable() }),
    draws: z.int(),
    game: storedGame.nullable(),
  }),
});

/** The text that a store keeps for a room. */
export function encodeRoom(value: Room): string {
  const { updatedAt, turnEndsAt, extraMs, openingPlies, keyClaims } = value;
  const { code, version, opponent, turnSeconds, rules, players, draws, game, startSeconds, tournament } = value;
  const room = {
    code,
    version,
    opponent,
    private: value.private,
    turnSeconds,
    rules,
    players,
    draws,
    game,
    startSeconds,
    tournament,
  };
  return JSON.stringify({ updatedAt, turnEndsAt, extraMs, openingPlies, keyClaims, room });
}

const decode = decoder("game", storedRoom, ({ room, ...rest }): Room | undefined => {
  // A deadline with no turn to end would be due for ever.
  const turnEndsAt = room.turnSeconds && room.game?.state === GameState.PLAYING ? rest.turnEndsAt : undefined;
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
