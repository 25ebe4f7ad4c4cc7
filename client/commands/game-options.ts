// The options that describe a new game, or a new tournament.
import { choice, wholeNumber } from "@tictactoe/shared/options";
import {
  ARENA_SECONDS,
  BOARD_SIDE,
  GAMES_PER_PAIR,
  LEVELS,
  type Level,
  levelsFor,
  longestLine,
  MAX_ENTRANTS,
  type RoomOptions,
  START_SECONDS,
  TOURNAMENT_CLOCK,
  TOURNAMENT_FORMATS,
  type TournamentFormat,
  type TournamentOptions,
  TURN_SECONDS,
} from "@tictactoe/shared/protocol";
import { type Rules, RulesEngine, type Size, VARIANTS } from "@tictactoe/shared/rules";
import { type Command, InvalidArgumentError, Option } from "commander";
import { nameProblem } from "../text/names.js";
import { sizeOf } from "../text/room.js";
import { type CommonOptions, readName, withShareOptions } from "./options.js";

/** What `--board` names: a size, or a variant with the size that it fixes. */
type BoardChoice = Size & Pick<Rules, "variant">;

/** The options that describe a new game, for `play` and `bot`. */
export interface GameOptions extends CommonOptions {
  level?: Level;
  as?: keyof typeof SYMBOL_CHOICES;
  friend?: boolean;
  anyone?: boolean;
  local?: boolean;
  otherName?: string;
  board?: BoardChoice;
  inARow?: number;
  turnSeconds?: number;
  private?: boolean;
}

const SYMBOL_CHOICES = { x: "X", o: "O", random: "random" } as const;
const USUAL_BOARD = { rows: 3, cols: 3 };
const VARIANT_NAMES = VARIANTS.join(" or ");
const HUMAN_OPPONENTS = ["friend", "anyone", "local"] as const;

/** The names of the game options, as commander has them. */
export const GAME_OPTIONS = [
  ...HUMAN_OPPONENTS,
  "level",
  "as",
  "otherName",
  "board",
  "inARow",
  "turnSeconds",
  "private",
];

/** Adds the game options to a command. `aboutLocal` says who plays with `--local`. */
export function withGameOptions(command: Command, aboutLocal = "two people at this keyboard"): Command {
  command
    .addOption(
      choice("--level <level>", "the computer's strength; medium unless given", LEVELS).conflicts([...HUMAN_OPPONENTS]),
    )
    .addOption(choice("--as <symbol>", "your symbol; X moves first", Object.keys(SYMBOL_CHOICES)).conflicts("anyone"))
    .addOption(new Option("--friend", "play somebody who joins by code").conflicts(["anyone", "local"]))
    .addOption(new Option("--anyone", "quick match: play whoever asks next").conflicts(["local", "private"]))
    .option("--local", aboutLocal)
    .option("--other-name <name>", "the second player's name, with --local", readName);
  return withBoardOptions(command, "30 with --anyone, else no limit").option(
    "--private",
    "keep the room out of the public list",
  );
}

/** Adds the options for the board and the clock. `usualClock` says what applies without `--turn-seconds`. */
function withBoardOptions(command: Command, usualClock: string): Command {
  return command
    .option("--board <size>", `a side such as 15, rows by columns such as 6x5, or ${VARIANT_NAMES}`, readBoard)
    .option(
      "--in-a-row <n>",
      "how many win; the shorter side up to 4, and 5 from side 7",
      wholeNumber(BOARD_SIDE.min, BOARD_SIDE.max),
    )
    .option("--turn-seconds <n>", `time for each move; ${usualClock}`, wholeNumber(TURN_SECONDS.min, TURN_SECONDS.max));
}

/** The room that the options ask for. Throws if they do not go together. */
export function roomOptions(options: GameOptions): RoomOptions {
  const { board = USUAL_BOARD, level } = options;
  if (options.otherName && !options.local) throw new InvalidArgumentError("--other-name goes with --local.");
  if (level && !levelsFor(board).includes(level)) throw new InvalidArgumentError("--level classic plays on 3x3 only.");
  return {
    opponent: HUMAN_OPPONENTS.find((opponent) => options[opponent]) ?? "computer",
    level,
    symbol: options.as && SYMBOL_CHOICES[options.as],
    otherName: options.otherName,
    rules: rulesOf(options),
    turnSeconds: options.turnSeconds,
    private: options.private,
  };
}

/** The rules that the board options ask for. Throws if they do not go together. */
function rulesOf(options: Pick<GameOptions, "board" | "inARow">): RoomOptions["rules"] {
  const { board = USUAL_BOARD, inARow } = options;
  const variant = options.board?.variant;
  if (inARow && variant) {
    const fixed = new RulesEngine({ variant }).rules.inARow;
    throw new InvalidArgumentError(
      `--in-a-row does not go with --board ${variant}, where it is always ${fixed}. Leave it out.`,
    );
  }
  if (inARow && inARow > longestLine(board)) {
    throw new InvalidArgumentError(`--in-a-row ${inARow} does not fit ${sizeOf(board)}. Give a bigger --board.`);
  }
  return options.board && { ...board, inARow };
}

function readBoard(text: string): BoardChoice {
  const variant = VARIANTS.find((each) => each === text.trim().toLowerCase());
  if (variant) return new RulesEngine({ variant }).rules;
  const [, rows, cols = rows] = /^\s*(\d+)\s*(?:[x×*]\s*(\d+)\s*)?$/i.exec(text) ?? [];
  const size = { rows: Number(rows), cols: Number(cols) };
  if (Object.values(size).every((side) => side >= BOARD_SIDE.min && side <= BOARD_SIDE.max)) return size;
  throw new InvalidArgumentError(
    `Give a side such as 15, or rows by columns such as 6x5, each from ${BOARD_SIDE.min} to ${BOARD_SIDE.max}. Or give ${VARIANT_NAMES}.`,
  );
}

/** The options that describe a new tournament, for `new` and `run`. */
export interface SettingsOptions extends CommonOptions, Pick<GameOptions, "board" | "inARow" | "turnSeconds"> {
  format?: TournamentFormat;
  games?: number;
  minutes?: number;
  title?: string;
  concurrency?: number;
  startSeconds?: number;
  public?: boolean;
}

/** Adds a tournament's options to a command. `usualConcurrency` says what applies without `--concurrency`. */
export function withSettingsOptions(command: Command, usualConcurrency: string): Command {
  command
    .addOption(
      choice("--format <format>", "every pair plays, or whoever is ready until time is up", TOURNAMENT_FORMATS),
    )
    .option(
      "--games <n>",
      `games for each pair of a round-robin; ${GAMES_PER_PAIR.default} unless given`,
      wholeNumber(GAMES_PER_PAIR.min, GAMES_PER_PAIR.max),
    )
    .option("--minutes <n>", `how long an arena lasts; ${ARENA_SECONDS.default / 60} unless given`, readMinutes)
    .option("--title <title>", "what it is called", readTitle)
    .option("--concurrency <n>", `the most games at once; ${usualConcurrency}`, wholeNumber(1, MAX_ENTRANTS.arena));
  withBoardOptions(command, `${TOURNAMENT_CLOCK.turnSeconds} unless given`)
    .option(
      "--start-seconds <n>",
      `more time for each side's first move; ${TOURNAMENT_CLOCK.startSeconds} unless given`,
      wholeNumber(START_SECONDS.min, START_SECONDS.max),
    )
    .addOption(new Option("--public", "list its games, so that anybody can find it and enter").conflicts("private"))
    .option("--private", "keep it to those who are given its code; the default");
  return withShareOptions(command);
}

/** The tournament that the options ask for. `--minutes` alone means an arena. Throws if they do not go together. */
export function tournamentOptions(options: SettingsOptions): TournamentOptions {
  const { minutes, games, title, concurrency, turnSeconds, startSeconds } = options;
  const format = options.format ?? (minutes ? "arena" : undefined);
  if (format === "arena" && games) throw new InvalidArgumentError("--games is for a round-robin, not an arena.");
  if (format !== "arena" && minutes) throw new InvalidArgumentError("--minutes is for an arena, not a round-robin.");
  const seconds = minutes && Math.round(minutes * 60);
  const rules = rulesOf(options);
  return { format, games, seconds, title, concurrency, turnSeconds, startSeconds, rules, private: !options.public };
}

function readMinutes(text: string): number {
  const minutes = /^\s*\d*\.?\d+\s*$/.test(text) ? Number(text) : 0;
  if (Math.round(minutes * 60) >= ARENA_SECONDS.min && minutes * 60 <= ARENA_SECONDS.max) return minutes;
  throw new InvalidArgumentError(`It must be a number from 0.1 to ${ARENA_SECONDS.max / 60}, such as 10 or 2.5.`);
}

function readTitle(text: string): string {
  const problem = nameProblem(text);
  if (problem) throw new InvalidArgumentError(problem.replace("A name", "A title"));
  return text.trim();
}
