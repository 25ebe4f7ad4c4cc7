import { LEVELS, type Level, type RoomOptions } from "@tictactoe/shared/protocol";
import { type Command, InvalidArgumentError } from "commander";
import type { Environment } from "./environment.js";
import { type CommonOptions, choice, clientCommand, readName } from "./options.js";
import { sitDown } from "./sit-down.js";

interface PlayOptions extends CommonOptions {
  level?: Level;
  as?: keyof typeof SYMBOLS;
  local?: boolean;
  otherName?: string;
  private?: boolean;
}

const SYMBOLS = { x: "X", o: "O", random: "random" } as const;

/** Adds `play`. */
export function addPlayCommand(program: Command, environment: Environment): void {
  clientCommand(program, "play", "start a new game", [
    "play --level hard --as o",
    "play --local --name Ada --other-name Grace",
    "play --server games.example.org",
  ])
    .addOption(choice("--level <level>", "the computer's strength; medium unless given", LEVELS).conflicts("local"))
    .addOption(choice("--as <symbol>", "your symbol; X moves first", Object.keys(SYMBOLS)))
    .option("--local", "two people at this keyboard")
    .option("--other-name <name>", "the second player's name, with --local", readName)
    .option("--private", "keep the room out of the public list")
    .action((options: PlayOptions) => {
      const room = roomOptions(options);
      return sitDown(options, environment, (client) => client.create(room));
    });
}

function roomOptions(options: PlayOptions): RoomOptions {
  if (options.otherName && !options.local) throw new InvalidArgumentError("--other-name goes with --local.");
  return {
    opponent: options.local ? "local" : "computer",
    level: options.level,
    symbol: options.as && SYMBOLS[options.as],
    otherName: options.otherName,
    private: options.private,
  };
}
