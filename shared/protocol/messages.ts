import * as z from "zod";
import { GameState } from "../rules/index.js";
import { cellSchema, clockSchema, requestIdSchema, rulesSchema, symbolSchema } from "./requests.js";
import { isOfKnownVariant } from "./values.js";

// Codes, reasons, levels and opponents are plain strings here, so that a client outlives the server's growth.
// A game of an unknown variant cannot be shown, so lists are read without it.

const message = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), id: requestIdSchema.optional(), ...shape });

const side = z.int().min(1).max(99);
const rules = rulesSchema.extend({ rows: side, cols: side, inARow: side });

/** A list of things that have rules. It leaves out those of a variant that only a newer server has. */
const knownOnly = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((list) => (Array.isArray(list) ? list.filter(isOfKnownVariant) : list), z.array(item));

const seat = z.object({ id: z.string().nullable(), name: z.string(), level: z.string().optional(), wins: z.int() });

const game = z.object({
  id: z.string(),
  board: z.array(z.string()).readonly(),
  moves: z.array(cellSchema),
  state: z.enum(GameState),
  turn: symbolSchema.nullable(),
  reason: z.string().optional(),
  line: z.array(cellSchema).optional(),
  taunt: z.string().optional(),
  turnEndsInMs: z.number().optional(),
  timeLeftMs: z.object({ X: z.number(), O: z.number() }).optional(),
  awaited: z.array(symbolSchema).readonly().optional(),
  offer: z.object({ kind: z.string(), by: symbolSchema }).optional(),
  openingPlies: z.int().optional(),
  rematch: z.array(symbolSchema).readonly().optional(),
  assisted: z.boolean().optional(),
  fault: z.object({ kind: z.string(), answer: z.string().optional() }).optional(),
  withdrawn: z.boolean().optional(),
  boards: z.array(z.string()).readonly().optional(),
  target: cellSchema.nullable().optional(),
});

/** What is played, and with which clock. */
const setup = z.object({ rules, turnSeconds: z.int().nullable(), clock: clockSchema.optional() });

const room = z.object({
  code: z.string(),
  version: z.int(),
  opponent: z.string(),
  private: z.boolean(),
  ...setup.shape,
  startSeconds: z.int().optional(),
  tournament: z.string().optional(),
  players: z.object({ X: seat.nullable(), O: seat.nullable() }),
  draws: z.int(),
  game: game.nullable(),
  updatedAt: z.string().optional(),
});

const record = game.extend({
  rules,
  players: z.object({ X: seat, O: seat }),
  opponent: z.string(),
  tournament: z.string().optional(),
  endedAt: z.string(),
});

const totals = z.object({ wins: z.int(), losses: z.int(), draws: z.int() });

const verdict = z.object({
  verdict: z.string(),
  better: cellSchema.optional(),
  exact: z.boolean(),
  chance: z.number(),
  outcome: z.string().optional(),
  why: z.string().optional(),
  refutation: z.array(cellSchema).optional(),
});

const hint = z.object({ row: z.int(), col: z.int(), outcome: z.string() });

const analysis = z.object({ verdicts: z.array(verdict), turningPoint: z.int().optional(), nextMove: hint.optional() });

const standing = z.object({
  id: z.string(),
  name: z.string(),
  rank: z.int(),
  points: z.number(),
  wins: z.int(),
  draws: z.int(),
  losses: z.int(),
  faults: z.int(),
  unplayed: z.number(),
  tiebreak: z.number(),
  ready: z.boolean().optional(),
  away: z.boolean().optional(),
  done: z.boolean().optional(),
  bye: z.boolean().optional(),
  withdrawn: z.boolean().optional(),
  leftOut: z.boolean().optional(),
  formerIds: z.array(z.string()).readonly().optional(),
});

const pairing = z.object({ room: z.string(), X: z.string(), O: z.string() });

const tournament = z.object({
  code: z.string(),
  version: z.int(),
  title: z.string().optional(),
  format: z.string(),
  organiser: z.string(),
  ...setup.shape,
  startSeconds: z.int(),
  private: z.boolean(),
  games: z.int().optional(),
  seconds: z.int().optional(),
  rounds: z.int().optional(),
  waitSeconds: z.int().optional(),
  concurrency: z.int().optional(),
  openings: z.string().optional(),
  state: z.string(),
  finishing: z.boolean().optional(),
  cancelled: z.boolean().optional(),
  cutShort: z.boolean().optional(),
  round: z.int().optional(),
  played: z.int(),
  unplayed: z.int().optional(),
  total: z.int().optional(),
  waitEndsInMs: z.number().optional(),
  endsInMs: z.number().optional(),
  standings: z.array(standing),
  playing: z.array(pairing),
});

const crosstable = z.record(z.string(), z.record(z.string(), z.number()));

/** Everything that this version of the server sends. */
export const serverMessageSchema = z.discriminatedUnion("type", [
  message("welcome", {
    protocol: z.int(),
    serverVersion: z.string(),
    player: z.object({ id: z.string(), name: z.string() }),
    token: z.string(),
    rooms: z.array(z.string()),
    variants: z.array(z.string()).readonly(),
    web: z.boolean().optional(),
    webUrl: z.string().optional(),
  }),
  message("room", { room }),
  message("rooms", { rooms: knownOnly(room), waiting: knownOnly(setup).optional() }),
  message("presence", { room: z.string(), connected: z.array(symbolSchema), spectators: z.int() }),
  message("closed", { room: z.string(), reason: z.string() }),
  message("hint", hint.shape),
  message("games", { games: knownOnly(record), totals }),
  message("review", { game: record, ...analysis.shape }),
  message("verdict", { verdict }),
  message("tournament", { tournament }),
  message("crosstable", { points: crosstable.optional() }),
  message("ok", { result: z.unknown().optional() }),
  message("error", {
    code: z.string(),
    message: z.string(),
    retryAfterMs: z.number().optional(),
    storeDown: z.boolean().optional(),
  }),
]);

/** A message from the server; `Type` picks one kind. */
export type ServerMessage<Type extends string = string> = Extract<z.output<typeof serverMessageSchema>, { type: Type }>;

/** The whole truth about a room, at one version. */
export type RoomSnapshot = z.output<typeof room>;

/** A game as it appears in a room. */
export type GameSnapshot = z.output<typeof game>;

/** Who has a seat. The computer's `id` is `null`. */
export type SeatSnapshot = z.output<typeof seat>;

/** A quick match that somebody is waiting for. */
export type WaitingMatch = z.output<typeof setup>;

/** A finished game, as archived. */
export type GameRecord = z.output<typeof record>;

/** A player's results, leaving out `local` and assisted games. */
export type Totals = z.output<typeof totals>;

/**
 * What a review says of one move: `good`, `missed_win`, `blunder`, or `mistake`, which is only estimated. `chance` is
 * X's expected score after it, which is an estimate unless `outcome` is known.
 */
export type Verdict = z.output<typeof verdict>;

/**
 * What the coach says of a game. `turningPoint` is the index of the loser's move that decided it. If the game ended
 * before its board did, `nextMove` is the best move for the side that was to move, and what is proved for that side.
 */
export type Analysis = z.output<typeof analysis>;

/** A tournament at one version. `finishing` is set while its last games are played out. */
export type TournamentSnapshot = z.output<typeof tournament>;

/** An entrant's place and score. `ready` is set while they wait for a game. */
export type Standing = z.output<typeof standing>;

/** `[a][b]` is the points that the entrant `a` took from `b`, by their ids, if they have played a game that counts. */
export type Crosstable = z.output<typeof crosstable>;

/** A tournament's game in progress: its room, and the ids of its players. */
export type Pairing = z.output<typeof pairing>;
