import { LEVELS, type Level, type RoomOptions } from "@tictactoe/shared/protocol";
import type { Size } from "@tictactoe/shared/rules";
import { wholeNumber } from "@tictactoe/shared/whole-number";
import { type Command, InvalidArgumentError, Option } from "commander";
import { isSmall } from "../follow/wording.js";
import { type CommonOptions, choice, readName } from "./options.js";

/** The options that describe a new game, for `play` and `bot`. */
export interface GameOptions extends CommonOptions {
  level?: Level;
  as?: keyof typeof SYMBOLS;
  friend?: boolean;
  anyone?: boolean;
  local?: boolean;
  otherName?: string;
  board?: Size;
  inARow?: number;
  turnSeconds?: number;
  private?: boolean;
}

const SYMBOLS = { x: "X", o: "O", random: "random" } as const;
const HUMANS = ["friend", "anyone", "local"] as const;
const [SHORTEST, LONGEST] = [3, 19];

/** The names of those options, as commander has them. */
export const GAME_OPTIONS = [...HUMANS, "level", "as", "otherName", "board", "inARow", "turnSeconds", "private"];

/** Adds those options to a command. */
export function withGameOptions(command: Command): Command {
  return command
    .addOption(choice("--level <level>", "the computer's strength; medium unless given", LEVELS).conflicts([...HUMANS]))
    .addOption(choice("--as <symbol>", "your symbol; X moves first", Object.keys(SYMBOLS)).conflicts("anyone"))
    .addOption(new Option("--friend", "play somebody who joins by code").conflicts(["anyone", "local"]))
    .addOption(new Option("--anyone", "quick match: play whoever asks next").conflicts(["local", "private"]))
    .option("--local", "two people at this keyboard")
    .option("--other-name <name>", "the second player's name, with --local", readName)
    .option("--board <size>", "a side such as 15, or rows by columns such as 6x5", readBoard)
    .option(
      "--in-a-row <n>",
      "how many win; the shorter side up to 4, and 5 from side 7",
      wholeNumber(SHORTEST, LONGEST),
    )
    .option("--turn-seconds <n>", "time for each move; 30 with --anyone, else no limit", wholeNumber(1, 3600))
    .option("--private", "keep the room out of the public list");
}

/** The room that the options ask for. Throws if they do not go together. */
export function roomOptions(options: GameOptions): RoomOptions {
  const { board = { rows: SHORTEST, cols: SHORTEST }, inARow, level } = options;
  if (options.otherName && !options.local) throw new InvalidArgumentError("--other-name goes with --local.");
  if (level === "classic" && !isSmall(board)) throw new InvalidArgumentError("--level classic plays on 3x3 only.");
  if (inARow && inARow > Math.max(board.rows, board.cols)) {
    throw new InvalidArgumentError(
      `--in-a-row ${inARow} does not fit ${board.rows}x${board.cols}. Give a bigger --board.`,
    );
  }
  return {
    opponent: HUMANS.find((opponent) => options[opponent]) ?? "computer",
    level,
    symbol: options.as && SYMBOLS[options.as],
    otherName: options.otherName,
    rules: options.board && { ...board, inARow },
    turnSeconds: options.turnSeconds,
    private: options.private,
  };
}

function readBoard(text: string): Size {
  const [, rows, cols = rows] = /^\s*(\d+)\s*(?:[x×*]\s*(\d+)\s*)?$/i.exec(text) ?? [];
  const size = { rows: Number(rows), cols: Number(cols) };
  if (Object.values(size).every((side) => side >= SHORTEST && side <= LONGEST)) return size;
  throw new InvalidArgumentError(
    `Give a side such as 15, or rows by columns such as 6x5, each from ${SHORTEST} to ${LONGEST}.`,
  );
}
