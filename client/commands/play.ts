import { LEVELS, type Level, type RoomOptions } from "@tictactoe/shared/protocol";
import { wholeNumber } from "@tictactoe/shared/whole-number";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Environment } from "./environment.js";
import { type CommonOptions, choice, clientCommand, readName } from "./options.js";
import { sitDown } from "./sit-down.js";

interface PlayOptions extends CommonOptions {
  level?: Level;
  as?: keyof typeof SYMBOLS;
  friend?: boolean;
  anyone?: boolean;
  local?: boolean;
  otherName?: string;
  turnSeconds?: number;
  private?: boolean;
}

const SYMBOLS = { x: "X", o: "O", random: "random" } as const;
const HUMANS = ["friend", "anyone", "local"] as const;

/** Adds `play`. */
export function addPlayCommand(program: Command, environment: Environment): void {
  clientCommand(program, "play", "start a new game", [
    "play --level hard --as o",
    "play --friend --turn-seconds 20",
    "play --anyone --server games.example.org",
    "play --local --name Ada --other-name Grace",
  ])
    .addOption(choice("--level <level>", "the computer's strength; medium unless given", LEVELS).conflicts([...HUMANS]))
    .addOption(choice("--as <symbol>", "your symbol; X moves first", Object.keys(SYMBOLS)).conflicts("anyone"))
    .addOption(new Option("--friend", "play somebody who joins by code").conflicts(["anyone", "local"]))
    .addOption(new Option("--anyone", "quick match: play whoever asks next").conflicts(["local", "private"]))
    .option("--local", "two people at this keyboard")
    .option("--other-name <name>", "the second player's name, with --local", readName)
    .option("--turn-seconds <n>", "time for each move; 30 with --anyone, else no limit", wholeNumber(1, 3600))
    .option("--private", "keep the room out of the public list")
    .action((options: PlayOptions) => {
      const wanted = roomOptions(options);
      return sitDown(options, environment, async (client) => ({ client, room: await client.create(wanted) }));
    });
}

function roomOptions(options: PlayOptions): RoomOptions {
  if (options.otherName && !options.local) throw new InvalidArgumentError("--other-name goes with --local.");
  return {
    opponent: HUMANS.find((opponent) => options[opponent]) ?? "computer",
    level: options.level,
    symbol: options.as && SYMBOLS[options.as],
    otherName: options.otherName,
    turnSeconds: options.turnSeconds,
    private: options.private,
  };
}
