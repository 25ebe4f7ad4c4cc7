// What the commands of the client and of the server read their options with.
import { type Command, InvalidArgumentError, Option } from "commander";
import { BOARD_SIDE, LEVELS } from "./protocol/values.js";
import { type Rules, RulesEngine, type Size, TIEBREAKS, VARIANTS } from "./rules/index.js";
import { didYouMean } from "./suggest.js";

/** An option with a few values, taken in any letter case. */
export function choice(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, description).choices(values).argParser(oneOf(values));
}

/** The computer's levels, as they are offered to a person. */
export const LEVEL_CHOICES = "easy, classic, medium, hard, or 1 to 10";

/** `--level`, and which one is taken without it. */
export function levelOption(usual: string): Option {
  return new Option("--level <level>", `the computer's strength: ${LEVEL_CHOICES}; ${usual}`).argParser(
    oneOf(LEVELS, LEVEL_CHOICES),
  );
}

function oneOf(values: readonly string[], listed = values.join(", ")): (text: string) => string {
  return (text) => {
    if (values.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Choose from: ${listed}.${didYouMean(text, values)}`);
  };
}

/** A parser for a command's option that takes a whole number. */
export function wholeNumber(min: number, max: number, subject = "It"): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`${subject} must be a whole number from ${min} to ${max}.`);
  };
}

/** `wholeNumber`, for one of the protocol's ranges. */
export function inRange({ min, max }: { readonly min: number; readonly max: number }): (text: string) => number {
  return wholeNumber(min, max);
}

/** The variable that every command reads its port from. `PORT` is the one that hosting platforms set. */
export function portVariable(env: Readonly<Record<string, string | undefined>>): "PORT" | "TICTACTOE_PORT" {
  return env.PORT && !env.TICTACTOE_PORT ? "PORT" : "TICTACTOE_PORT";
}

/** What `--board` names: a size, or a variant with the size that it fixes. */
type BoardChoice = Size & Pick<Rules, "variant">;

/** The board's options, as commander gives them. */
export interface BoardOptions extends Partial<Pick<Rules, "inARow" | "tiebreak">> {
  board?: BoardChoice;
}

/** The names of the board's options, as commander has them. */
export const BOARD_OPTIONS = ["board", "inARow", "tiebreak"] as const;

/** The board of a game that names none. */
export const USUAL_BOARD: BoardChoice = { rows: 3, cols: 3 };

const VARIANT_NAMES = VARIANTS.join(" or ");

/** Adds `--board`, `--in-a-row` and `--tiebreak` to a command. */
export function withBoardOptions(command: Command): Command {
  return command
    .option("--board <size>", `a side such as 15, rows by columns such as 6x5, or ${VARIANT_NAMES}`, readBoard)
    .option("--in-a-row <n>", "how many win; the shorter side up to 4, and 5 from side 7", inRange(BOARD_SIDE))
    .addOption(choice("--tiebreak <rule>", "in Ultimate, with no line, more small boards win", TIEBREAKS));
}

/** The rules that the options ask for; nothing without `--board`. Throws if they do not go together. */
export function rulesOf(options: BoardOptions): Partial<Rules> | undefined {
  const { board = USUAL_BOARD, inARow, tiebreak } = options;
  const { rows, cols, variant } = board;
  if (inARow && variant) {
    const fixed = new RulesEngine({ variant }).rules.inARow;
    throw new InvalidArgumentError(
      `--in-a-row does not go with --board ${variant}, where it is always ${fixed}. Leave it out.`,
    );
  }
  if (inARow && inARow > Math.max(rows, cols)) {
    throw new InvalidArgumentError(`--in-a-row ${inARow} does not fit ${rows}x${cols}. Give a bigger --board.`);
  }
  if (tiebreak && variant !== "ultimate") throw new InvalidArgumentError("--tiebreak goes with --board ultimate.");
  return options.board && { ...board, inARow, tiebreak };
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
