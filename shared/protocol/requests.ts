import * as z from "zod";
import { IllegalMoveException, type Pair, RulesEngine, replay, TIEBREAKS, VARIANTS } from "../rules/index.js";
import {
  ARENA_SECONDS,
  BOARD_SIDE,
  GAME_CLOCK,
  GAMES_PER_PAIR,
  LEVELS,
  type Level,
  MAX_FAULT_ANSWER,
  MAX_PAGE_SIZE,
  nameRuleBrokenBy,
  OFFER_KINDS,
  OPENINGS,
  OPPONENTS,
  PLAYER_ID,
  playsOn,
  START_SECONDS,
  SWISS_ROUNDS,
  SWISS_WAIT_SECONDS,
  TOURNAMENT_CLOCK,
  TOURNAMENT_FORMATS,
  TURN_SECONDS,
} from "./values.js";

/** A request's `id`, which its reply echoes. */
export const requestIdSchema = z.union([z.int(), z.string().max(64)], {
  error: "must be an integer, or a string of up to 64 characters",
});

/** A request's `id`. */
export type RequestId = z.infer<typeof requestIdSchema>;

/** `X` or `O`. */
export const symbolSchema = z.enum(["X", "O"]);

/** A cell as `[row, col]`, counting from 0. */
export const cellSchema = z.tuple([z.int(), z.int()]);

/** What a program did wrong, and what it printed. */
export const faultSchema = z.object({
  /** The ways in which a program can lose a game without being beaten. */
  kind: z.enum(["crashed", "too_slow", "bad_answer", "illegal_move"]),
  answer: z
    .string()
    .refine((text) => [...text].length <= MAX_FAULT_ANSWER, `must be at most ${MAX_FAULT_ANSWER} characters long`)
    .optional(),
});

/** What a program did wrong, and what it printed. */
export type Fault = z.infer<typeof faultSchema>;

/** A player's name, which it trims. */
export const nameSchema = z
  .string()
  .trim()
  .superRefine((name, context) => {
    const message = nameRuleBrokenBy(name);
    if (message) context.addIssue({ code: "custom", message });
  });

const request = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), id: requestIdSchema.optional(), ...shape });

const room = z.string().trim().toUpperCase();
const tournament = room;
const game = z.string().optional();
const ply = z.int().min(0).optional();
const spectate = z.boolean().optional();
const limit = z.int().min(1).max(MAX_PAGE_SIZE).default(20);

/** The fields of `create` that only some opponents take. */
const ONLY_FOR = {
  level: ["computer"],
  otherName: ["local"],
  symbol: ["computer", "friend", "local"],
  private: ["computer", "friend", "local"],
  opening: ["computer", "local"],
};

const SIZE_FIELDS = ["rows", "cols", "inARow"] as const;
const within = ({ min, max }: { min: number; max: number }) => z.int().min(min).max(max);
const side = within(BOARD_SIDE).optional();

/** The rules that a game is asked for with. */
export const rulesSchema = z.object({
  rows: side,
  cols: side,
  inARow: side,
  variant: z.enum(VARIANTS).optional(),
  tiebreak: z.enum(TIEBREAKS).optional(),
});

/** A clock for the whole game: each side's seconds, and those that each move adds. */
export const clockSchema = z.object({ seconds: within(GAME_CLOCK.seconds), increment: within(GAME_CLOCK.increment) });

/** A clock for the whole game: each side's seconds, and those that each move adds. */
export type GameClock = z.infer<typeof clockSchema>;

/** The fields that a new room and a new tournament both take. */
const setup = {
  turnSeconds: within(TURN_SECONDS).optional(),
  clock: clockSchema.optional(),
  rules: rulesSchema.optional(),
  key: z.string().max(64).optional(),
};

const create = request("create", {
  opponent: z.enum(OPPONENTS).default("computer"),
  level: z.enum(LEVELS).optional(),
  symbol: z.enum(["X", "O", "random"]).optional(),
  otherName: nameSchema.optional(),
  ...setup,
  startSeconds: within(START_SECONDS).optional(),
  private: z.boolean().optional(),
  opening: z.array(cellSchema).optional(),
}).superRefine((fields, context) => {
  const given: Record<string, unknown> = fields;
  for (const [field, opponents] of Object.entries(ONLY_FOR)) {
    if (given[field] === undefined || opponents.includes(fields.opponent)) continue;
    context.addIssue({ code: "custom", path: [field], message: `does not apply to the opponent "${fields.opponent}"` });
  }
  checkSetup(fields, context);
});

const createTournament = request("tournament.create", {
  format: z.enum(TOURNAMENT_FORMATS).default("round-robin"),
  games: within(GAMES_PER_PAIR).default(GAMES_PER_PAIR.default),
  seconds: within(ARENA_SECONDS).default(ARENA_SECONDS.default),
  rounds: within(SWISS_ROUNDS).optional(),
  waitSeconds: within(SWISS_WAIT_SECONDS).default(SWISS_WAIT_SECONDS.default),
  title: nameSchema.optional(),
  ...setup,
  startSeconds: within(START_SECONDS).default(TOURNAMENT_CLOCK.startSeconds),
  concurrency: z.int().min(1).optional(),
  openings: z.enum(OPENINGS).default("none"),
  private: z.boolean().default(true),
}).superRefine(checkSetup);

type Setup = z.output<z.ZodObject<typeof setup>> & { level?: Level; opening?: Pair[] };

function checkSetup(game: Setup, context: z.RefinementCtx): void {
  if (game.clock && game.turnSeconds)
    context.addIssue({ code: "custom", path: ["clock"], message: "does not go with turnSeconds" });
  const problem = context.issues.length === 0 && (game.rules || game.opening) && problemWith(game);
  if (problem) context.addIssue({ code: "custom", ...problem });
}

/** What is wrong with a game whose fields are each well formed. */
function problemWith(game: Setup) {
  const { variant, tiebreak, ...given } = game.rules ?? {};
  if (tiebreak && variant !== "ultimate") return { path: ["rules", "tiebreak"], message: "applies only to ultimate" };
  const size = new RulesEngine(variant ? { variant } : { ...given, inARow: undefined }).rules;
  const fixed = variant && SIZE_FIELDS.find((field) => (given[field] ?? size[field]) !== size[field]);
  if (fixed) return { path: ["rules", fixed], message: `must be ${size[fixed]} in ${variant}, or be left out` };
  const longer = Math.max(size.rows, size.cols);
  if ((game.rules?.inARow ?? 0) > longer) {
    return { path: ["rules", "inARow"], message: `must be at most ${longer}, the board's longer side` };
  }
  if (game.level && !playsOn(game.level, size))
    return { path: ["level"], message: "may be classic only on a board of 3 by 3" };
  try {
    const { isOver } = replay(new RulesEngine(game.rules), game.opening ?? []);
    return isOver ? { path: ["opening"], message: "must leave the game undecided" } : undefined;
  } catch (error) {
    if (!(error instanceof IllegalMoveException)) throw error;
    return { path: ["opening"], message: `must hold only legal moves. ${error.message.slice(0, -1)}` };
  }
}

const list = request("list", {
  limit,
  own: z.boolean().optional(),
  live: z.boolean().optional(),
  before: room.optional(),
}).superRefine(({ own, live, before }, context) => {
  if (own && live) context.addIssue({ code: "custom", path: ["live"], message: "does not go with own" });
  if ((own || live) && before !== undefined)
    context.addIssue({ code: "custom", path: ["before"], message: "does not go with own or live" });
});

const player = z.string().regex(PLAYER_ID, "must be a player's id: 22 letters, digits, - or _");
const after = z.string().max(512).optional();

/** Everything that a client may send. Unknown fields are dropped. */
export const requestSchema = z.discriminatedUnion("type", [
  request("hello", {
    name: nameSchema.optional(),
    token: z.string().min(21).max(128).optional(),
  }),
  create,
  request("join", { room }),
  request("watch", { room, spectate }),
  request("leave", { room, spectate }),
  request("move", { room, row: z.int(), col: z.int(), game, ply }),
  request("resign", { room, game, fault: faultSchema.optional() }),
  request("rematch", { room, game }),
  request("offer", { room, kind: z.enum(OFFER_KINDS), game, ply }),
  request("decline", { room, game, ply }),
  request("discard", { room, game }),
  request("visibility", { hidden: z.boolean() }),
  request("undo", { room, version: z.int().optional() }),
  request("hint", { room }),
  list,
  request("history", { limit, before: game }),
  request("review", { game: z.string() }),
  request("judge", { game: z.string(), ply: z.int().min(0), row: z.int(), col: z.int() }),
  request("ping", {}),
  createTournament,
  request("tournament.watch", { tournament }),
  request("tournament.leave", { tournament }),
  request("tournament.enter", { tournament }),
  request("tournament.withdraw", { tournament, player: z.string().max(64).optional() }),
  request("tournament.replace", { tournament, player: z.string().max(64), by: z.string().max(64) }),
  request("tournament.start", { tournament }),
  request("tournament.finish", { tournament }),
  request("tournament.games", { tournament, limit, before: game }),
  request("tournament.crosstable", { tournament }),
  request("admin.challenge", {}),
  request("admin.login", { proof: z.string().max(128) }),
  request("admin.players", { after }),
  request("admin.rooms", { after }),
  request("admin.tournaments", { after }),
  request("admin.close", { codes: z.array(room.max(64)).max(MAX_PAGE_SIZE) }),
  request("admin.closePlayer", { player }),
  request("admin.name", { player }),
  request("admin.erase", { player }),
]);

/** A request as a client writes it. */
export type Request = z.input<typeof requestSchema>;

/** A request once it has been checked and its defaults filled in; `Type` picks one kind. */
export type ParsedRequest<Type extends Request["type"] = Request["type"]> = Extract<
  z.output<typeof requestSchema>,
  { type: Type }
>;

/** What `create` takes. */
export type RoomOptions = Omit<z.input<typeof create>, "type" | "id">;

/** What `tournament.create` takes. */
export type TournamentOptions = Omit<z.input<typeof createTournament>, "type" | "id">;
