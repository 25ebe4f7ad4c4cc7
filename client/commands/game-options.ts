// The options that describe a new game, or a new tournament.
import {
  type BoardOptions,
  choice,
  inRange,
  levelOption,
  rulesOf,
  USUAL_BOARD,
  wholeNumber,
  withBoardOptions,
} from "@tictactoe/shared/options";
import {
  ARENA_SECONDS,
  GAME_CLOCK,
  GAMES_PER_PAIR,
  type GameClock,
  type Level,
  MAX_ENTRANTS,
  OPENINGS,
  playsOn,
  type RoomOptions,
  START_SECONDS,
  SWISS_ROUNDS,
  SWISS_WAIT_SECONDS,
  TOURNAMENT_CLOCK,
  TOURNAMENT_FORMATS,
  type TournamentOptions,
  TURN_SECONDS,
} from "@tictactoe/shared/protocol";
import { Command, InvalidArgumentError, Option } from "commander";
import { type CommonOptions, decimal, nameParser, withShareOptions } from "./options.js";

/** The options that describe a new game, for `play` and `bot`. */
export interface GameOptions extends CommonOptions, BoardOptions {
  level?: Level;
  as?: keyof typeof SYMBOL_CHOICES;
  friend?: boolean;
  anyone?: boolean;
  local?: boolean;
  otherName?: string;
  turnSeconds?: number;
  clock?: GameClock;
  private?: boolean;
}

const SYMBOL_CHOICES = { x: "X", o: "O", random: "random" } as const;
const HUMAN_OPPONENTS = ["friend", "anyone", "local"] as const;

/** The names of the game options, as commander has them. */
export const GAME_OPTIONS = withGameOptions(new Command()).options.map((option) => option.attributeName());

/** Adds the game options to a command. `aboutLocal` says who plays with `--local`. */
export function withGameOptions(command: Command, aboutLocal = "two people at this keyboard"): Command {
  command
    .addOption(levelOption("medium unless given").conflicts([...HUMAN_OPPONENTS]))
    .addOption(choice("--as <symbol>", "your symbol; X moves first", Object.keys(SYMBOL_CHOICES)).conflicts("anyone"))
    .addOption(new Option("--friend", "play somebody who joins by code").conflicts(["anyone", "local"]))
    .addOption(new Option("--anyone", "quick match: play whoever asks next").conflicts(["local", "private"]))
    .option("--local", aboutLocal)
    .option("--other-name <name>", "the second player's name, with --local", nameParser());
  return withBoardAndClock(command, "30 with --anyone, else no limit").option(
    "--private",
    "keep the room out of the public list",
  );
}

function readGameClock(text: string): GameClock {
  const [, minutes = 0, added = 0] = /^\s*(\d*\.?\d+)\s*(?:\+\s*(\d+)\s*)?$/.exec(text) ?? [];
  const [seconds, increment] = [Math.round(60 * Number(minutes)), Number(added)];
  const [time, gain] = [GAME_CLOCK.seconds, GAME_CLOCK.increment];
  if (seconds >= time.min && seconds <= time.max && increment <= gain.max) return { seconds, increment };
  throw new InvalidArgumentError(
    `It must be minutes (up to ${time.max / 60}), a plus, and seconds (up to ${gain.max}), such as 3+2 or 0.5+0.`,
  );
}

/** Adds the options for the board and the clock. `usualClock` says what applies without `--turn-seconds`. */
function withBoardAndClock(command: Command, usualClock: string): Command {
  return withBoardOptions(command)
    .option("--turn-seconds <n>", `time for each move; ${usualClock}`, inRange(TURN_SECONDS))
    .addOption(
      new Option("--clock <m+s>", "minutes for each side's whole game, and seconds added by a move, such as 3+2")
        .argParser(readGameClock)
        .conflicts("turnSeconds"),
    );
}

/** `--openings`. `usual` says what applies without it. */
export function openingsOption(usual: string): Option {
  return choice("--openings <kind>", `balanced starts games from short, even positions; ${usual}`, OPENINGS);
}

/** The room that the options ask for. Throws if they do not go together. */
export function roomOptions(options: GameOptions): RoomOptions {
  const { board = USUAL_BOARD, level } = options;
  if (options.otherName && !options.local) throw new InvalidArgumentError("--other-name goes with --local.");
  if (level && !playsOn(level, board)) throw new InvalidArgumentError("--level classic plays on 3x3 only.");
  return {
    opponent: HUMAN_OPPONENTS.find((opponent) => options[opponent]) ?? "computer",
    level,
    symbol: options.as && SYMBOL_CHOICES[options.as],
    otherName: options.otherName,
    rules: rulesOf(options),
    turnSeconds: options.turnSeconds,
    clock: options.clock,
    private: options.private,
  };
}

/** The options that describe a new tournament, for `new` and `run`. */
export interface SettingsOptions extends CommonOptions, BoardOptions, Omit<TournamentOptions, "rules" | "seconds"> {
  minutes?: number;
  public?: boolean;
}

/** Adds a tournament's options to a command. The texts say what applies without `--concurrency` and `--openings`. */
export function withSettingsOptions(command: Command, usualConcurrency: string, usualOpenings: string): Command {
  const formats = "every pair plays; whoever is ready, until time is up; or rounds among those near in points";
  const readMinutes = decimal(0.1, ARENA_SECONDS.max / 60);
  command
    .addOption(choice("--format <format>", formats, TOURNAMENT_FORMATS))
    .option(
      "--games <n>",
      `games for each pair of a round-robin or a Swiss; ${GAMES_PER_PAIR.default} unless given`,
      inRange(GAMES_PER_PAIR),
    )
    .option("--minutes <n>", `how long an arena lasts; ${ARENA_SECONDS.default / 60} unless given`, readMinutes)
    .option("--rounds <n>", "the rounds of a Swiss; enough for its entrants unless given", inRange(SWISS_ROUNDS))
    .option(
      "--wait-seconds <n>",
      `how long a Swiss waits for those who are not ready; ${SWISS_WAIT_SECONDS.default} unless given`,
      inRange(SWISS_WAIT_SECONDS),
    )
    .addOption(openingsOption(usualOpenings))
    .option("--title <title>", "what it is called", nameParser("A title"))
    .option("--concurrency <n>", `the most games at once; ${usualConcurrency}`, wholeNumber(1, MAX_ENTRANTS.arena));
  withBoardAndClock(command, `${TOURNAMENT_CLOCK.turnSeconds} unless given`)
    .option(
      "--start-seconds <n>",
      `more time for each side's first move; ${TOURNAMENT_CLOCK.startSeconds} unless given`,
      inRange(START_SECONDS),
    )
    .addOption(new Option("--public", "list its games, so that anybody can find it and enter").conflicts("private"))
    .option("--private", "keep it to those who are given its code; the default");
  return withShareOptions(command);
}

/** The tournament that the options ask for. `--minutes` alone means an arena, and `--rounds` a Swiss. Throws if they do not go together. */
export function tournamentOptions(options: SettingsOptions): TournamentOptions {
  const { minutes, rounds, waitSeconds, games, title, concurrency, turnSeconds, clock, startSeconds, openings } =
    options;
  const format = options.format ?? (minutes ? "arena" : rounds ? "swiss" : undefined);
  if (format !== "swiss" && (rounds || waitSeconds !== undefined)) {
    throw new InvalidArgumentError("--rounds and --wait-seconds go with --format swiss.");
  }
  if (format === "arena" && games) throw new InvalidArgumentError("--games is for a round-robin, not an arena.");
  if (format !== "arena" && minutes)
    throw new InvalidArgumentError(`--minutes is for an arena, not a ${format === "swiss" ? "Swiss" : "round-robin"}.`);
  const pairing = { format, games, seconds: minutes && Math.round(minutes * 60), rounds, waitSeconds, concurrency };
  const eachGame = { rules: rulesOf(options), turnSeconds, clock, startSeconds, openings };
  return { title, ...pairing, ...eachGame, private: !options.public };
}
