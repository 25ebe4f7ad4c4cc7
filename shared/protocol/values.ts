// The protocol's constants, and the rules that both sides apply. The page uses these, so no schema belongs here.
import { isThreeByThree, type Size, VARIANTS } from "../rules/index.js";
import { plainText } from "../text.js";

/** The release, as in the root `package.json`. A test keeps the two equal. */
export const VERSION = "2.0.0";

/** The version of the wire protocol, as sent in `welcome`. */
export const PROTOCOL_VERSION = 1;

/** The port that servers listen on, and clients try, unless told otherwise. */
export const DEFAULT_PORT = 7333;

/** The clock of a quick match that names none. */
export const QUICK_MATCH_TURN_SECONDS = 30;

/** Whom a room's creator may ask to play. */
export const OPPONENTS = ["computer", "friend", "anyone", "local"] as const;

/** Every way to ask for one of the computer's levels, from the weakest. `levelsFor` lists each level once. */
export const LEVELS = ["1", "easy", "classic", "2", "3", "4", "medium", "5", "6", "7", "8", "9", "10", "hard"] as const;

/** How well the computer plays. */
export type Level = (typeof LEVELS)[number];

/** What best play leads to for the side to move; `unknown` where that is not proved. */
export type Outcome = "win" | "draw" | "loss" | "unknown";

/** The form of a player's id. */
export const PLAYER_ID = /^[\w-]{22}$/;

/** Every code that this version of the server refuses a request with. */
export const ERROR_CODES = [
  "bad_request",
  "room_not_found",
  "game_not_found",
  "tournament_not_found",
  "room_full",
  "not_a_player",
  "stale",
  "game_over",
  "not_allowed",
  "not_your_turn",
  "illegal_move",
  "rate_limited",
  "unavailable",
  "internal",
] as const;

/** Why a request was refused. */
export type ErrorCode = (typeof ERROR_CODES)[number];

/** The most characters of a program's answer that are kept with a fault. */
export const MAX_FAULT_ANSWER = 80;

/** The most graphemes in a name. */
export const MAX_NAME_LENGTH = 40;

/** What a trimmed name fails to be, such as `must not be empty`. A name is short, and safe to print. */
export function nameRuleBrokenBy(name: string): string | undefined {
  if (plainText(name) !== name) return "must not hold control or direction-override characters";
  if (!/[^\s\p{Default_Ignorable_Code_Point}]/u.test(name)) return "must not be empty";
  if (name.length <= MAX_NAME_LENGTH) return undefined;
  const isShort =
    new TextEncoder().encode(name).length <= 200 && [...new Intl.Segmenter().segment(name)].length <= MAX_NAME_LENGTH;
  return isShort ? undefined : `must be at most ${MAX_NAME_LENGTH} characters and 200 bytes long`;
}

/** Whether something from a server has no rules, or those of a variant that this release can show. */
export function isOfKnownVariant(item: unknown): boolean {
  const variant: unknown = Object(item).rules?.variant;
  return typeof variant !== "string" || VARIANTS.some((known) => known === variant);
}

/** The shortest and the longest side of a room's board. They also bound `inARow`. */
export const BOARD_SIDE = { min: 3, max: 20 } as const;

/** The shortest and the longest time that a room may allow for a move. */
export const TURN_SECONDS = { min: 1, max: 3600 } as const;

/** The bounds of a clock for the whole game: each side's seconds, and those that a move adds. */
export const GAME_CLOCK = { seconds: { min: 1, max: 10_800 }, increment: { min: 0, max: 180 } } as const;

/** What a player may offer in a running game. */
export const OFFER_KINDS = ["draw", "takeback"] as const;

/** A draw, or a takeback. */
export type OfferKind = (typeof OFFER_KINDS)[number];

/** The extra time that a room may allow for each side's first move. */
export const START_SECONDS = { min: 0, max: 600 } as const;

/** The most rooms or games in one reply to `list` or `history`. */
export const MAX_PAGE_SIZE = 100;

/** A level as a room shows it: 1, 4 and 10 go by their names. */
export type LevelName = Exclude<Level, "1" | "4" | "10">;

/** The name of a level that has one, and otherwise its number. */
export function levelName(level: Level): LevelName {
  if (level === "1") return "easy";
  if (level === "4") return "medium";
  return level === "10" ? "hard" : level;
}

/** Whether a level plays on a board. */
export function playsOn(level: Level, size: Size): boolean {
  return level !== "classic" || isThreeByThree(size);
}

/** The levels that play on a board, from the weakest, as a room shows them. */
export function levelsFor(size: Size): Level[] {
  return LEVELS.filter((level) => level === levelName(level) && playsOn(level, size));
}

/** Whether a room's players may use `hint` and `undo`. Against another person they may not. */
export function allowsHelp({ opponent }: { readonly opponent: string }): boolean {
  return opponent === "computer" || opponent === "local";
}

/** Whether a finished game adds to its players' totals. Assisted games and those at one keyboard do not. */
export function countsInTotals(game: { readonly opponent: string; readonly assisted?: boolean }): boolean {
  return !game.assisted && game.opponent !== "local";
}

/** Every pair plays; or whoever is ready plays until the time is up; or, in each round, those who are near in points. */
export const TOURNAMENT_FORMATS = ["round-robin", "arena", "swiss"] as const;

/** How a tournament pairs its entrants, and when it is over. */
export type TournamentFormat = (typeof TOURNAMENT_FORMATS)[number];

/** What games start from: a short position that is about even, or the empty board. */
export const OPENINGS = ["balanced", "none"] as const;

/** How many games each pair plays in a round-robin, or in a round of a Swiss. */
export const GAMES_PER_PAIR = { min: 1, max: 20, default: 2 } as const;

/** How long an arena lasts. */
export const ARENA_SECONDS = { min: 5, max: 86_400, default: 600 } as const;

/** How many rounds a Swiss may have. */
export const SWISS_ROUNDS = { min: 1, max: 20 } as const;

/** How long a Swiss waits for those who are not ready. */
export const SWISS_WAIT_SECONDS = { min: 0, max: 3600, default: 30 } as const;

/** The rounds of a Swiss that names none: so many that only one entrant can win them all. */
export function usualRounds(entrants: number): number {
  return Math.ceil(Math.log2(Math.max(2, entrants)));
}

/** The clock of a tournament that names none. */
export const TOURNAMENT_CLOCK = { turnSeconds: 30, startSeconds: 10 } as const;

/** The most who may enter. */
export const MAX_ENTRANTS: Readonly<Record<TournamentFormat, number>> = { "round-robin": 64, arena: 256, swiss: 256 };

/** Whether a code, as somebody typed it, is a tournament's: `T` and six more characters. A room's has six in all. */
export function isTournamentCode(code: string): boolean {
  return /^T[A-Z\d]{6}$/i.test(code.trim());
}
