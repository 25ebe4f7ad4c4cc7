// What the commands of the client and of the server read their options with.
import { InvalidArgumentError, Option } from "commander";
import { LEVELS } from "./protocol/values.js";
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

/** The variable that every command reads its port from. `PORT` is the one that hosting platforms set. */
export function portVariable(env: Readonly<Record<string, string | undefined>>): "PORT" | "TICTACTOE_PORT" {
  return env.PORT && !env.TICTACTOE_PORT ? "PORT" : "TICTACTOE_PORT";
}
