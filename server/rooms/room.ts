// A room's value, and what can be read from it. The schemas are those of its stored form: see `stored.ts`.
import { hash } from "node:crypto";
import {
  cellSchema,
  clockSchema,
  faultSchema,
  LEVELS,
  OFFER_KINDS,
  OPPONENTS,
  QUICK_MATCH_TURN_SECONDS,
  symbolSchema,
} from "@tictactoe/shared/protocol";
import {
  GameState,
  type Pair,
  type PlayerSymbol,
  type Rules,
  RulesEngine,
  rulesKey,
  SYMBOLS,
  symbolAtPly,
} from "@tictactoe/shared/rules";
import { customAlphabet } from "nanoid";
import * as z from "zod";
import type { Turn } from "../clocks/deadlines.js";
import { STORED } from "../store/reader.js";

const seatSchema = z.object({
  id: z.string().nullable(),
  name: z.string(),
  level: z.enum(LEVELS).optional(),
  wins: z.int(),
});

/** A taken seat. The computer's has a level and no id. */
export type Seat = Readonly<z.output<typeof seatSchema>>;

const boardSchema: z.ZodType<readonly string[]> = z.array(z.string());

const gameSchema = z.object({
  id: STORED.word,
  board: boardSchema,
  // `decodeRoom` checks each move, in a fraction of the time that a schema would add to a list of big games.
  moves: z.custom<Pair[]>(Array.isArray),
  state: z.enum(GameState),
  reason: z.string().optional(),
  /** Set if it was resigned because its loser was withdrawn from their tournament. */
  withdrawn: z.literal(true).optional(),
  /** What the loser's program did wrong, if they resigned for that. */
  fault: faultSchema.optional(),
  /** The cells that won the game, if a line did. */
  line: z.array(cellSchema).optional(),
  taunt: z.string().optional(),
  /** The symbols that have asked for the next game. */
  rematch: z.array(symbolSchema).optional(),
  offer: z.object({ kind: z.enum(OFFER_KINDS), by: symbolSchema }).optional(),
  /** The latest offers and acceptances, each as its ply, symbol and kind. They show which requests are repeats. */
  offered: z.array(z.string()).optional(),
  /** Set after an undo, a takeback, or an opening that a player chose. */
  assisted: z.literal(true).optional(),
});

export type RoomGame = Readonly<z.output<typeof gameSchema>>;

/** The fields that a room's snapshot has too. */
export const shownSchema = z.object({
  code: STORED.word,
  version: z.int(),
  opponent: z.enum([...OPPONENTS, "tournament"]),
  /** The code of the tournament that opened the room, if one did. */
  tournament: STORED.word.optional(),
  private: z.boolean(),
  turnSeconds: z.int().nullable(),
  /** A clock for the whole game. With one, `turnSeconds` is `null`. */
  clock: clockSchema.optional(),
  /** The extra time for each side's first move of a game, if there is a clock. */
  startSeconds: z.int().min(0).optional(),
  rules: STORED.rules,
  /** One seat is free in a waiting room. */
  players: z.object({ X: seatSchema.nullable(), O: seatSchema.nullable() }),
  draws: z.int(),
  /** `null` while the room waits for an opponent. */
  game: gameSchema.nullable(),
});

/** The rest of a room's fields. */
export const innerSchema = z.object({
  updatedAt: STORED.wallTime,
  /** The game time at which the side to move runs out of time, if it has a clock and there is no outage. */
  turnEndsAt: z.number().optional(),
  /** The time that this turn has been given back for outages, as far as the followers have been told. */
  extraMs: z.number().optional(),
  /** How many of the game's moves were its opening, which cannot be taken back. */
  openingPlies: z.int().optional(),
  /** The symbols whose players have not been in the room since its timed game began. Their clocks do not run. */
  awaited: z.array(symbolSchema).min(1).optional(),
  /** With a clock for the whole game, each side's time at the start of this turn. */
  timeLeftMs: z.object({ X: z.number(), O: z.number() }).optional(),
  /** The claims made by the keys of the `create` requests that seated its players. */
  keyClaims: z.array(z.string()).optional(),
});

/** A room at one version: plain, immutable data that any node can load and change. */
export type Room = Readonly<z.output<typeof shownSchema> & z.output<typeof innerSchema>>;

/** A room that has a game. The archive keeps each finished game as one, as it stood when the game ended. */
export type StartedRoom = Room & { readonly game: RoomGame };

// No 0 or O, and no 1, I or L.
const CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_LENGTH = 6;
const CODE = new RegExp(`^[${CODE_ALPHABET}]{${CODE_LENGTH}}$`);
const DIGEST_LENGTH = 22;

const engines = new Map<string, RulesEngine>();

/** A room code, which may be in use already. */
export const newRoomCode: () => string = customAlphabet(CODE_ALPHABET, CODE_LENGTH);

export function isRoomCode(text: string): boolean {
  return CODE.test(text);
}

/** The one engine that all rooms with these rules share. The protocol allows only a few thousand sets. */
export function engineFor(rules: Partial<Rules> = {}): RulesEngine {
  const key = rulesKey(rules);
  let engine = engines.get(key);
  if (!engine) {
    engine = new RulesEngine(rules);
    engines.set(key, engine);
  }
  return engine;
}

export function isStarted(room: Room): room is StartedRoom {
  return room.game !== null;
}

export function isRunning({ game }: Room): boolean {
  return game?.state === GameState.PLAYING;
}

export function isFinished(room: Room): boolean {
  return room.game !== null && !isRunning(room);
}

/** Whether the room is a quick match that has only one player so far. */
export function isWaitingForMatch(room: Room): boolean {
  return room.opponent === "anyone" && !room.game;
}

/** The symbol to move; `null` unless a game is running. */
export function symbolToMove({ game }: Room): PlayerSymbol | null {
  return game?.state === GameState.PLAYING ? symbolAtPly(game.moves.length) : null;
}

/** The symbol that won; `null` unless a game has been won. */
export function winnerOf({ game }: Room): PlayerSymbol | null {
  if (game?.state === GameState.X_WON) return "X";
  return game?.state === GameState.O_WON ? "O" : null;
}

/** Whether the computer is to move. That is only ever stored when its reply needs a search. */
export function isComputersTurn(room: Room): boolean {
  const symbol = symbolToMove(room);
  return symbol !== null && room.players[symbol]?.id === null;
}

/** The symbols that a player holds: none for a spectator, both in a `local` room. */
export function symbolsOf({ players }: Room, playerId: string): PlayerSymbol[] {
  return SYMBOLS.filter((symbol) => players[symbol]?.id === playerId);
}

export function isSeated({ players }: Room, playerId: string): boolean {
  return players.X?.id === playerId || players.O?.id === playerId;
}

/** The ids of the humans who have a seat, each once. */
export function humansIn({ players }: Room): string[] {
  const [x, o] = [players.X?.id, players.O?.id];
  if (x && o && x !== o) return [x, o];
  const only = x ?? o;
  return only ? [only] : [];
}

/** Whether the room has a clock of either kind. */
export function isTimed({ turnSeconds, clock }: Pick<Partial<Room>, "turnSeconds" | "clock">): boolean {
  return Boolean(turnSeconds || clock);
}

/** Whether a symbol's player has yet to come to the game. */
export function isAwaited({ awaited }: Room, symbol: PlayerSymbol): boolean {
  return awaited?.includes(symbol) === true;
}

/** Whether the room is a quick match that a player has yet to come to. It is abandoned if a turn runs out. */
export function mayBeAbandoned({ opponent, awaited }: Room): boolean {
  return opponent === "anyone" && awaited !== undefined;
}

/** The time allowed for a move after some have been played, in a timed room. */
export function turnMs(room: Room, plies: number): number {
  const { turnSeconds, timeLeftMs, startSeconds = 0, openingPlies = 0 } = room;
  const startMs = plies - openingPlies < 2 ? 1000 * startSeconds : 0;
  if (!timeLeftMs) return startMs + 1000 * (turnSeconds ?? 0);
  const symbol = symbolAtPly(plies);
  // A quick match does not wait a whole game's time for somebody to come.
  return startMs + Math.min(timeLeftMs[symbol], isAwaited(room, symbol) ? 1000 * QUICK_MATCH_TURN_SECONDS : Infinity);
}

/** The room's turn, if a clock is running. */
export function turnOf(room: Room): Turn | undefined {
  const { turnEndsAt: endsAt, extraMs = 0, game } = room;
  const symbol = symbolToMove(room);
  if (endsAt === undefined || !game || !symbol) return undefined;
  const startedAt = endsAt - turnMs(room, game.moves.length);
  const dueAt = dueAtOf(room) ?? endsAt;
  return { player: room.players[symbol]?.id ?? "", startedAt, endsAt, announcedEnd: endsAt + extraMs, dueAt };
}

/** The earliest that this turn, or any later one, can end. No ordinary move brings it forward. */
export function dueAtOf(room: Room): number | undefined {
  const { turnEndsAt, timeLeftMs, game } = room;
  if (turnEndsAt === undefined || !timeLeftMs || !game) return turnEndsAt;
  return turnEndsAt - Math.max(0, turnMs(room, game.moves.length) - Math.min(timeLeftMs.X, timeLeftMs.O));
}

/** The claim of the one quick match that may wait with these rules and this clock. Stored claims have this form. */
export function matchClaim({ rules, turnSeconds, clock }: Pick<Room, "rules" | "turnSeconds" | "clock">): string {
  return `waiting:${rulesKey(rules)}:${clock ? `${clock.seconds}+${clock.increment}` : turnSeconds}`;
}

/** The claim that lets a player who repeats `create` with the same key find the same room. */
export function keyClaim(playerId: string, key: string): string {
  return `key:${hash("sha256", JSON.stringify([playerId, key]), "base64url").slice(0, DIGEST_LENGTH)}`;
}

export function claimsOf(room: Room): readonly string[] {
  const { keyClaims = [] } = room;
  return isWaitingForMatch(room) ? [...keyClaims, matchClaim(room)] : keyClaims;
}
