// The options of the server's commands, made from the table of settings.

import path from "node:path";
import { choice } from "@tictactoe/shared/options";
import { type Command, InvalidArgumentError, Option } from "commander";
import { parseStore } from "../store/open-store.js";
import { flagOf, parseSwitch, SETTINGS, type Setting } from "../support/settings.js";

/** Lets an option also be given as a variable: `--log-level` as `TICTACTOE_LOG_LEVEL`. */
export function withVariable(option: Option): Option {
  return option.env(`TICTACTOE_${option.name().toUpperCase().replaceAll("-", "_")}`);
}

/** A setting's option, with its variable. A list may be repeated. */
export function settingOption(name: string, setting: Setting<unknown>, about = setting.about): Option {
  const { placeholder, choices, fallback, parse } = setting;
  const flag = flagOf(name);
  if (!placeholder) return withVariable(new Option(fallback ? flag.replace("--", "--no-") : flag, about));
  const flags = `${flag} <${placeholder}>`;
  if (choices) return withVariable(choice(flags, about, choices)).default(fallback);
  const option = withVariable(new Option(flags, about));
  if (Array.isArray(fallback)) return option.argParser((text, earlier = "") => `${earlier},${text}`);
  const refuse = (rule: string): never => {
    throw new InvalidArgumentError(`It must ${rule}.`);
  };
  return option.argParser((text) => parse(text, refuse)).default(fallback);
}

/** `--store`, to be read with `storeOf`. By default it is the SQLite file in the user's data folder. */
export function storeOption(home: string, about?: string): Option {
  return settingOption("store", SETTINGS.store, about).default(path.join(home, "rooms.db"));
}

/** The store that a command was given. Commander is not left to refuse it, since it would echo a password. */
export function storeOf(command: Command): string {
  const subject = command.getOptionValueSource("store") === "env" ? "TICTACTOE_STORE" : "--store";
  return parseStore(command.getOptionValue("store"), subject).store;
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
