import { TURN_SECONDS } from "@tictactoe/shared/protocol";
import { wholeNumber } from "@tictactoe/shared/whole-number";
import { type Command, Option } from "commander";
import type { BotTiming } from "../bot/bot-player.js";
import { runCommand } from "./context.js";
import type { Environment } from "./environment.js";
import { GAME_OPTIONS, type GameOptions, roomOptions, withGameOptions } from "./game-options.js";
import { readRoom } from "./link-argument.js";
import { clientCommand } from "./options.js";

interface BotOptions extends GameOptions, BotTiming {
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
  ]);
  withGameOptions(command.usage("[options] -- <program...>"), "the program plays both sides")
    .addOption(new Option("--join <code>", "take the free seat in a room, by its code or link").conflicts(GAME_OPTIONS))
    .option("--games <n>", "how many games to play", wholeNumber(1, 1_000_000), 1)
    .option(
      "--move-seconds <n>",
      "time for an answer; the room's clock, or else 10",
      wholeNumber(TURN_SECONDS.min, TURN_SECONDS.max),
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
      const match = { ...options, join, command: words, room: roomOptions(options) };
      return runCommand(options, environment, async (context) => {
        // Loaded only now, so that other commands start without it.
        const { runMatch } = await import("../bot/match.js");
        await runMatch(context, match);
      });
    });
}
