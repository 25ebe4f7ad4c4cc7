// What the server's commands are given: their environment, and options that are made from the table of settings.

import path from "node:path";
import { choice } from "@tictactoe/shared/options";
import type { Request } from "@tictactoe/shared/protocol";
import { type Command, InvalidArgumentError, Option } from "commander";
import { parseStore } from "../store/open-store.js";
import { flagOf, SETTINGS, type Setting } from "../support/settings.js";

/** What the server's commands need from the program that runs them. */
export interface ServerEnvironment {
  /** The user's data folder. */
  readonly home: string;
  /** Resolves with the signal's name when the process is asked to end, by any signal but `ignored`. */
  stopped(ignored?: string): Promise<string>;
  /** Gives a command the options by which the client commands name a server. */
  addServerOptions(command: Command): Command;
  /** Connects to the running server that such a command's options name. It never starts one. */
  connect(command: Command): Promise<ServerConnection>;
}

/** One connection to a server, as no player. */
export interface ServerConnection {
  readonly url: string;
  readonly isOnThisComputer: boolean;
  /** Resolves with the `result` of an `ok`. A refusal is an error with the protocol's `code`. */
  request(request: Request): Promise<unknown>;
  close(): Promise<void>;
}

/** Whether no output goes to a terminal. That is all that is left of `nohup`: Node undoes its ignoring of SIGHUP. */
export function isDetached(): boolean {
  return !process.stdout.isTTY && !process.stderr.isTTY;
}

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
