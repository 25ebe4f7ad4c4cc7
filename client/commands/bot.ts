import { choice, inRange, wholeNumber } from "@tictactoe/shared/options";
import {
  isTournamentCode,
  QUICK_MATCH_TURN_SECONDS,
  type RoomOptions,
  START_SECONDS,
  TURN_SECONDS,
} from "@tictactoe/shared/protocol";
import { RulesEngine } from "@tictactoe/shared/rules";
import { type Command, InvalidArgumentError, Option } from "commander";
import { type Bot, DEFAULT_START_SECONDS, PROTOCOLS, whyUnplayable } from "../bot/bot.js";
import { runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { GAME_OPTIONS, type GameOptions, roomOptions, withGameOptions } from "./game-options.js";
import { clientCommand, readRoom } from "./options.js";

interface BotOptions extends GameOptions, Omit<Bot, "command"> {
  join?: string;
  games: number;
}

const DASHES_ADVICE = "(put -- before a program that has options of its own)";

/** Adds `bot`. */
export function addBotCommand(parent: Command, environment: Environment): void {
  const command = clientCommand(parent, "bot <program...>", "let a program play", [
    "bot -- python3 my_bot.py",
    "bot --level hard --games 100 -- python3 my_bot.py",
    "bot --board ultimate --level easy -- python3 my_bot.py",
    "bot --friend --games 10 --pause-ms 500 -- ./first",
    "bot --join K7QX2M --games 10 -- ./second",
    "bot --join TK7QX2M --name Ada --protocol codingame -- java Starter.java",
  ]);
  withGameOptions(command.usage("[options] -- <program...>"), "the program plays both sides")
    .addOption(
      new Option("--join <code>", "take a room's free seat, or enter a tournament, by code or link").conflicts(
        GAME_OPTIONS,
      ),
    )
    .addOption(choice("--protocol <name>", "how the program is spoken to", PROTOCOLS).default("json"))
    .option("--games <n>", "how many games to play", wholeNumber(1, 1_000_000), 1)
    .option("--move-seconds <n>", "time for an answer; the room's clock, or else 10", inRange(TURN_SECONDS))
    .option(
      "--start-seconds <n>",
      `extra time for the program's first answer; ${DEFAULT_START_SECONDS} unless given`,
      inRange(START_SECONDS),
    )
    .option("--pause-ms <n>", "wait before each move, so that people can follow", wholeNumber(0, 60_000))
    .option("--json", "print each finished game as a line of JSON")
    .configureOutput({
      outputError: (text, write) =>
        parent
          .configureOutput()
          .outputError?.(text.includes("unknown option") ? `${text} ${DASHES_ADVICE}` : text, write),
    })
    .action((words: string[], options: BotOptions) => {
      const join = options.join === undefined ? undefined : readRoom(command, options.join);
      if (join && isTournamentCode(join) && command.getOptionValueSource("games") === "cli") {
        throw new InvalidArgumentError("A tournament decides how many games are played. Leave out --games.");
      }
      const match = { ...options, join, command: words, room: join === undefined ? roomFor(options) : {} };
      return runCommand({ ...options, isBot: true }, environment, async (context) => {
        // Loaded only now, so that other commands start without it.
        const { runMatch } = await import("../bot/match.js");
        await runMatch(context, match);
      });
    });
}

/** The room that the bot opens. Throws if it could not play there. */
function roomFor(options: BotOptions): RoomOptions {
  const room = roomOptions(options);
  const turnSeconds =
    room.turnSeconds ?? room.clock?.seconds ?? (options.anyone ? QUICK_MATCH_TURN_SECONDS : undefined);
  const refusal = whyUnplayable(options, { rules: new RulesEngine(room.rules).rules, turnSeconds });
  if (refusal) throw new InvalidArgumentError(refusal);
  if (options.local && options.protocol === "codingame") {
    throw new InvalidArgumentError("A codingame program plays one side, so --local does not go with it. Use --friend.");
  }
  const { startSeconds = DEFAULT_START_SECONDS } = options;
  return turnSeconds && startSeconds ? { ...room, startSeconds } : room;
}
