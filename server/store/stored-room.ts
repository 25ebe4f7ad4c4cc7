// The JSON that both stores keep for a room and for a finished game. It is a released format: a field may be added if
// its absence has a meaning, and any other change needs a migration.
import { cellSchema, faultSchema, LEVELS, OPPONENTS, symbolSchema } from "@tictactoe/shared/protocol";
import { GameState } from "@tictactoe/shared/rules";
import * as z from "zod";
import { engineFor } from "../model/engines.js";
import { optional, sharedJson } from "../model/json.js";
import { LazyGame } from "../model/lazy-game.js";
import type { Room } from "../rooms/room.js";
import { compiled } from "../support/compiled.js";
import { isNewer, NewerValue, storedRulesSchema, wallTime, word } from "./stored-fields.js";

const seat = z.object({
  id: z.string().nullable(),
  name: z.string(),
  level: z.enum(LEVELS).optional(),
  wins: z.int(),
});

const storedGameSchema = z.object({
  id: word,
  board: z.array(z.string()),
  moves: z.array(cellSchema),
  state: z.enum(GameState),
  reason: z.string().optional(),
  fault: faultSchema.optional(),
  line: z.array(cellSchema).optional(),
  taunt: z.string().optional(),
  rematch: z.array(symbolSchema).optional(),
  assisted: z.literal(true).optional(),
});

const storedRoomSchema = z.object({
  updatedAt: wallTime,
  turnEndsAt: z.number().optional(),
  extraMs: z.number().optional(),
  openingPlies: z.int().optional(),
  keyClaims: z.array(z.string()).optional(),
  room: z.object({
    code: word,
    version: z.int(),
    opponent: z.enum([...OPPONENTS, "tournament"]),
    tournament: word.optional(),
    private: z.boolean(),
    turnSeconds: z.int().nullable(),
    startSeconds: z.int().min(0).optional(),
    rules: storedRulesSchema,
    players: z.object({ X: seat.nullable(), O: seat.nullable() }),
    draws: z.int(),
    game: storedGameSchema.nullable(),
  }),
});

const checker = compiled(storedRoomSchema);

/** The moves, as `toStored` writes them. Within a string its quotes would be escaped, so no name can match. */
const MOVES = /"moves":(\[(?:\[[1-9]?\d,[1-9]?\d\](?:,\[[1-9]?\d,[1-9]?\d\])*)?\])/;

/** The text that a store keeps for a room: JSON that fits `storedRoomSchema`. */
export function toStored(room: Room): string {
  return (
    `{"updatedAt":${room.updatedAt}${optional("turnEndsAt", room.turnEndsAt)}${optional("extraMs", room.extraMs)}` +
    `${optional("openingPlies", room.openingPlies || undefined)}${optional("keyClaims", room.keyClaims)},` +
    `"room":{"code":"${room.code}","version":${room.version},"opponent":"${room.opponent}","private":${room.private},` +
    `"turnSeconds":${room.turnSeconds},"rules":${sharedJson(room.engine.rules)},"players":${sharedJson(room.seats)},` +
    `"draws":${room.draws},"game":${room.game && storedGame(room, room.game)}` +
    `${optional("startSeconds", room.startSeconds || undefined)}${optional("tournament", room.tournament)}}}`
  );
}

/** The reverse of `toStored`. Returns nothing if the text is damaged. Throws `NewerValue`. */
export function fromStored(text: string): Room | undefined {
  try {
    return parse(text);
  } catch (error) {
    if (isNewer(error)) throw new NewerValue("game");
    return undefined;
  }
}

function parse(text: string): Room {
  // The moves are taken out as text, which the pattern has checked.
  const matched = MOVES.exec(text)?.[1];
  const json = JSON.parse(matched ? text.replace(`"moves":${matched}`, '"moves":[]') : text);
  const stored = checker().parse(json, { reportInput: true });
  const { updatedAt, turnEndsAt, extraMs, openingPlies = 0, keyClaims, room } = stored;
  const { game } = room;
  const movesJson = matched ?? JSON.stringify(game?.moves ?? []);
  if (!matched && !MOVES.test(`"moves":${movesJson}`)) throw new RangeError("A move is off every board.");
  const engine = engineFor(room.rules);
  return {
    code: room.code,
    version: room.version,
    updatedAt,
    opponent: room.opponent,
    tournament: room.tournament,
    private: room.private,
    turnSeconds: room.turnSeconds,
    startSeconds: room.startSeconds ?? 0,
    engine,
    seats: room.players,
    draws: room.draws,
    keyClaims,
    game: game && new LazyGame(engine, { ...game, line: game.line, movesJson }),
    gameId: game?.id ?? "",
    reason: game?.reason,
    fault: game?.fault,
    taunt: game?.taunt,
    // A deadline with no turn to end would be due for ever.
    turnEndsAt: room.turnSeconds && game?.state === GameState.PLAYING ? turnEndsAt : undefined,
    rematch: game?.rematch,
    openingPlies,
    assisted: game?.assisted,
    extraMs,
  };
}

function storedGame(room: Room, game: LazyGame): string {
  return (
    `{"id":"${room.gameId}","board":${game.boardJson},"moves":${game.movesJson},"state":"${game.state}"` +
    `${optional("reason", room.reason)}${optional("line", game.line)}${optional("taunt", room.taunt)}` +
    `${optional("rematch", room.rematch)}${optional("assisted", room.assisted)}${optional("fault", room.fault)}}`
  );
}
