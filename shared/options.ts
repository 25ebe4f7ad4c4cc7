// What the commands of the client and of the server read their options with.
import { InvalidArgumentError, Option } from "commander";
import { didYouMean } from "./suggest.js";

/** An option with a few values, taken in any letter case. */
export function choice(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, description).choices(values).argParser((text) => {
    if (values.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Choose from: ${values.join(", ")}.${didYouMean(text, values)}`);
  });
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
