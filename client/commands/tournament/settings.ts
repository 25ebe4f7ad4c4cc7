// The options that describe a new tournament, for `new` and `run`.
import { choice } from "@tictactoe/shared/choice";
import {
  ARENA_SECONDS,
  GAMES_PER_PAIR,
  MAX_ENTRANTS,
  START_SECONDS,
  TOURNAMENT_CLOCK,
  TOURNAMENT_FORMATS,
  type TournamentFormat,
  type TournamentOptions,
} from "@tictactoe/shared/protocol";
import { wholeNumber } from "@tictactoe/shared/whole-number";
import { type Command, InvalidArgumentError, Option } from "commander";
import { nameProblem } from "../../text/names.js";
import { type GameOptions, rulesOf, withBoardOptions } from "../game-options.js";
import { type CommonOptions, withShareOptions } from "../options.js";

/** Those options, as commander has them. */
export interface SettingsOptions extends CommonOptions, Pick<GameOptions, "board" | "inARow" | "turnSeconds"> {
  format?: TournamentFormat;
  games?: number;
  minutes?: number;
  title?: string;
  concurrency?: number;
  startSeconds?: number;
  public?: boolean;
}

/** Adds them to a command. `usualConcurrency` says what applies without `--concurrency`. */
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
