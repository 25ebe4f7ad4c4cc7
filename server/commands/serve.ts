import { choice, portVariable } from "@tictactoe/shared/options";
import { Command, InvalidArgumentError, Option } from "commander";
import type { RunningServer } from "../start-server.js";
import { LIMITS, parseSwitch, SETTINGS, type Settings } from "../support/settings.js";
import { adminSecret } from "./admin-secret.js";
import { isDetached, type ServerEnvironment, settingOption, storeOf, storeOption, withVariable } from "./options.js";

type ServeOptions = Settings & { logLevel: string };

const LIFETIMES = ["idleSeconds", "abandonedSeconds"] as const;
const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"];

const EXAMPLES = `
Examples:
  tictactoe serve                           for this computer only
  tictactoe serve --host 0.0.0.0            for everyone who can reach it
  tictactoe serve --trust-proxy loopback    behind a proxy on this computer
  tictactoe serve --public-url URL          the address to put in links`;

/** Adds `serve`. */
export function addServeCommand(program: Command, environment: ServerEnvironment): void {
  const { home } = environment;
  const port = settingOption("port", SETTINGS.port).env(portVariable(process.env));
  const serve = withSettings(program.command("serve").description("run the server").addOption(port), home)
    .addHelpText("after", EXAMPLES)
    .action((options: ServeOptions) => run({ ...options, store: storeOf(serve) }, environment));
}

/**
 * Starts the server that a game hosts in its own process. It reads the variables of `serve`, but listens on loopback
 * and logs nothing. A lifetime that no variable sets is at least the one that the store was last served with.
 */
export async function hostInTerminal(home: string, port: number): Promise<RunningServer> {
  const command = readVariables(home);
  const { logLevel: _logLevel, host: _host, ...settings } = command.opts<ServeOptions>();
  const unset = LIFETIMES.filter((name) => command.getOptionValueSource(name) === "default");
  const { startServer } = await import("../start-server.js");
  const options = { ...settings, port, store: storeOf(command), adminToken: () => adminSecret(home) };
  return startServer(options, undefined, unset);
}

/** Loads a check of whether a server is using the SQLite file that `hostInTerminal` would open. */
export async function loadStoreCheck(home: string): Promise<() => boolean> {
  const store = storeOf(readVariables(home));
  const { isInUse } = await import("../store/sqlite/open-database.js");
  return () => isInUse(store);
}

/** The settings that `serve` would have with no arguments. Throws `InvalidArgumentError` for a bad variable. */
function readVariables(home: string): Command {
  return withSettings(new Command(), home)
    .configureOutput({ outputError: () => {} })
    .exitOverride(({ message }) => {
      throw new InvalidArgumentError(message.replace(/^error: /, ""));
    })
    .action(() => {})
    .parse([], { from: "user" });
}

/** Adds an option, with its variable, for every setting but the port. */
function withSettings(command: Command, home: string): Command {
  for (const [name, setting] of Object.entries(SETTINGS)) {
    if (name === "port") continue;
    const option = name === "store" ? storeOption(home) : settingOption(name, setting);
    command.addOption(name in LIMITS ? option.helpGroup("Limits:") : option);
  }
  return command
    .addOption(withVariable(new Option("--no-metrics", "do not serve /metrics, which is the default")))
    .addOption(withVariable(choice("--log-level <level>", "how much to log", LOG_LEVELS)).default("info"))
    .hook("preAction", readSwitches);
}

/** Makes the variable of a switch such as `--no-web` count by its value. Commander counts it by being set. */
function readSwitches(command: Command): void {
  for (const option of command.options.filter((each) => each.negate || each.isBoolean())) {
    const name = option.attributeName();
    const value = process.env[option.envVar ?? ""];
    if (value === undefined || command.getOptionValueSource(name) !== "env") continue;
    const isSet = parseSwitch(value);
    if (isSet === undefined) throw new InvalidArgumentError(`${option.envVar} must be 1 or 0.`);
    command.setOptionValueWithSource(name, isSet !== option.negate, "env");
  }
}

async function run({ logLevel, ...settings }: ServeOptions, { home, stopped }: ServerEnvironment): Promise<void> {
  const stop = stopped(isDetached() ? "SIGHUP" : undefined);
  // Loaded here, so that the other commands start without them.
  const [{ startServer }, { openLog }] = await Promise.all([import("../start-server.js"), import("./log.js")]);
  const log = openLog(logLevel);
  if (isDetached()) process.on("SIGHUP", () => log.info({}, "ignoring SIGHUP, since no terminal is attached"));
  process.on("uncaughtExceptionMonitor", (err) => log.fatal({ err }, "stopping on an unexpected error"));

  // The secret is a function, so that a start which fails makes no file.
  const server = await startServer({ ...settings, adminToken: () => adminSecret(home, log), log });
  const signal = await stop;
  log.info({ signal }, `stopping on ${signal}`);
  await server.close();
  await log.close();
}
