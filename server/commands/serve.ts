import { choice } from "@tictactoe/shared/choice";
import { portVariable } from "@tictactoe/shared/port-variable";
import { wholeNumber } from "@tictactoe/shared/whole-number";
import { Command, InvalidArgumentError, type Option } from "commander";
import type { RunningServer } from "../start-server.js";
import { DEFAULTS, flagOf, NUMBER_SETTINGS, PORT_SETTING, type Settings } from "../support/settings.js";
import { adminSecretFor } from "./admin-secret.js";
import { isDetached } from "./detached.js";
import type { ServerEnvironment } from "./environment.js";
import { list, notEmpty, readSwitches, setting, storeOf, storeOption, syncOption, withVariable } from "./options.js";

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
export function addServeCommand(program: Command, home: string, stopped: ServerEnvironment["stopped"]): void {
  const port = numberOption("--port <number>", PORT_SETTING).env(portVariable(process.env));
  const serve = withSettings(program.command("serve").description("run the server").addOption(port), home)
    .addHelpText("after", EXAMPLES)
    .action((options: ServeOptions) => run({ ...options, store: storeOf(serve) }, home, stopped));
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
  return startServer(
    { ...settings, port, store: storeOf(command), adminToken: adminSecretFor(home) },
    undefined,
    unset,
  );
}

/** Loads a check of whether a server is using the SQLite file that `hostInTerminal` would open. */
export async function loadStoreCheck(home: string): Promise<() => boolean> {
  const store = storeOf(readVariables(home));
  const { isInUse } = await import("../store/sqlite/is-in-use.js");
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
  command
    .addOption(setting("--host <address>", "address to listen on").argParser(notEmpty).default(DEFAULTS.host))
    .addOption(storeOption(home, "a SQLite file, :memory:, or redis://HOST"))
    .addOption(syncOption("normal lets a power cut lose moves"))
    .addOption(withVariable(choice("--log-level <level>", "how much to log", LOG_LEVELS)).default("info"))
    .addOption(
      setting(
        "--trust-proxy <list>",
        "whose X-Forwarded-For to believe: addresses, ranges, loopback, private",
      ).argParser(list),
    )
    .addOption(setting("--allow-origin <list>", "browser origins to let in, or *").argParser(list))
    .addOption(setting("--public-url <url>", "the address to give people, such as https://example.org/ttt/"))
    .addOption(setting("--no-web", "do not serve the web page"))
    .addOption(setting("--metrics", "serve /metrics, to anybody who can reach the port"))
    .addOption(setting("--no-metrics", "do not serve /metrics, which is the default"))
    .addOption(setting("--no-rate-limits", "lift the limits on rates, and on counts for an address"))
    .hook("preAction", readSwitches);
  for (const [name, range] of Object.entries(NUMBER_SETTINGS)) {
    command.addOption(numberOption(`${flagOf(name)} <n>`, range).helpGroup("Limits:"));
  }
  return command;
}

function numberOption(flags: string, { about, min, max, fallback }: typeof PORT_SETTING): Option {
  return setting(flags, about).argParser(wholeNumber(min, max)).default(fallback);
}

async function run(
  { logLevel, ...settings }: ServeOptions,
  home: string,
  stopped: ServerEnvironment["stopped"],
): Promise<void> {
  const stop = stopped(isDetached() ? "SIGHUP" : undefined);
  // Loaded here, so that the other commands start without them.
  const [{ startServer }, { openLog }] = await Promise.all([import("../start-server.js"), import("./open-log.js")]);
  const log = openLog(logLevel);
  if (isDetached()) process.on("SIGHUP", () => log.info({}, "ignoring SIGHUP, since no terminal is attached"));
  process.on("uncaughtExceptionMonitor", (err) => log.fatal({ err }, "stopping on an unexpected error"));

  const server = await startServer({ ...settings, adminToken: adminSecretFor(home, log), log });
  const signal = await stop;
  log.info({ signal }, `stopping on ${signal}`);
  await server.close();
  await log.close();
}
