import path from "node:path";
import { choice } from "@tictactoe/shared/choice";
import { type Command, InvalidArgumentError, Option } from "commander";
import { parseStore } from "../store/store-location.js";
import { DEFAULTS, parseList, parseSwitch } from "../support/settings.js";

/** The SQLite file in a user's data folder. */
export function defaultStore(home: string): string {
  return path.join(home, "rooms.db");
}

/** Lets an option also be given as a variable: `--log-level` as `TICTACTOE_LOG_LEVEL`. */
export function withVariable(option: Option): Option {
  return option.env(`TICTACTOE_${option.name().toUpperCase().replaceAll("-", "_")}`);
}

/** An option that can also be given as a variable. */
export function setting(flags: string, description: string): Option {
  return withVariable(new Option(flags, description));
}

/** Makes the variable of a switch such as `--no-web` count by its value. Commander counts it by being set. */
export function readSwitches(command: Command): void {
  for (const option of command.options.filter((each) => each.negate || each.isBoolean())) {
    const name = option.attributeName();
    const value = process.env[option.envVar ?? ""];
    if (value === undefined || command.getOptionValueSource(name) !== "env") continue;
    const isSet = parseSwitch(value);
    if (isSet === undefined) throw new InvalidArgumentError(`${option.envVar} must be 1 or 0.`);
    command.setOptionValueWithSource(name, isSet !== option.negate, "env");
  }
}

/** `--store`, to be read with `storeOf`. */
export function storeOption(home: string, description: string): Option {
  return setting("--store <place>", description).argParser(notEmpty).default(defaultStore(home));
}

/** `--sync`. */
export function syncOption(description: string): Option {
  return withVariable(choice("--sync <mode>", description, ["full", "normal"])).default(DEFAULTS.sync);
}

/** The store that a command was given. Commander is not left to refuse it, since it would echo a password. */
export function storeOf(command: Command): string {
  const subject = command.getOptionValueSource("store") === "env" ? "TICTACTOE_STORE" : "--store";
  return parseStore(command.getOptionValue("store"), subject).store;
}

/** A parser for an option that needs some text. */
export function notEmpty(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return text.trim();
}

/** A parser for an option that takes a list, by commas or by being repeated. */
export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...parseList(text)];
}
