import path from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";

const YES = /^(1|true|yes|on)$/i;
const NO = /^(0|false|no|off)$/i;

/** The SQLite file in a user's data folder. */
export function defaultStore(home: string): string {
  return path.join(home, "rooms.db");
}

/** An option that can also be given as a variable: `--log-level` as `TICTACTOE_LOG_LEVEL`. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(variableOf(option));
}

/** An option such as `--no-metrics`. Its variable counts by its value, where commander's would by being set. */
export function offSwitch(flag: string, description: string): Option {
  const variable = variableOf(new Option(flag));
  return new Option(flag, `${description} (env: ${variable}=1)`).default(!YES.test(process.env[variable] ?? ""));
}

/** Refuses a variable of an `offSwitch` that says neither yes nor no. */
export function checkSwitches(command: Command): void {
  for (const variable of command.options.filter((option) => option.negate).map(variableOf)) {
    const value = process.env[variable] ?? "0";
    if (!YES.test(value) && !NO.test(value)) throw new InvalidArgumentError(`${variable} must be 1 or 0.`);
  }
}

/** `--store`. */
export function storeOption(home: string, description: string): Option {
  return setting("--store <place>", description).argParser(notEmpty).default(defaultStore(home));
}

/** A parser for an option that needs some text. */
export function notEmpty(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return text.trim();
}

/** A parser for an option that takes a list, by commas or by being repeated. */
export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/[\s,]+/).filter(Boolean)];
}

function variableOf(option: Option): string {
  return `TICTACTOE_${option.name().toUpperCase().replaceAll("-", "_")}`;
}
