import { choice } from "@tictactoe/shared/choice";
import { wholeNumber } from "@tictactoe/shared/whole-number";
import type { Command, Option } from "commander";
import { DEFAULTS, flagOf, NUMBER_SETTINGS, PORT_SETTING, type Settings } from "../settings.js";
import { adminSecretFor } from "./admin-secret.js";
import { isDetached } from "./detached.js";
import type { ServerEnvironment } from "./environment.js";
import { list, notEmpty, readSwitches, setting, storeOf, storeOption, withVariable } from "./options.js";

type ServeOptions = Settings & { logLevel: string };

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"];

const EXAMPLES = `
Examples:
  tictactoe serve                           for this computer only
  tictactoe serve --host 0.0.0.0            for everyone who can reach it
  tictactoe serve --trust-proxy loopback    behind a proxy on this computer
  tictactoe serve --public-url URL          the address to put in links`;

/** Adds `serve`. */
export function addServeCommand(program: Command, home: string, stopped: ServerEnvironment["stopped"]): void {
  const port = numberOption("--port <number>", PORT_SETTING);
  if (process.env.PORT && !process.env.TICTACTOE_PORT) port.env("PORT");

  const serve = program
    .command("serve")
    .description("run the server")
    .addOption(setting("--host <address>", "address to listen on").argParser(notEmpty).default(DEFAULTS.host))
    .addOption(port)
    .addOption(storeOption(home, "a SQLite file, :memory:, or redis://HOST"))
    .addOption(
      withVariable(choice("--sync <mode>", "normal lets a power cut lose moves", ["full", "normal"])).default(
        DEFAULTS.sync,
      ),
    )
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
    .addHelpText("after", EXAMPLES)
    .hook("preAction", readSwitches)
    .action((options: ServeOptions) => run({ ...options, store: storeOf(serve) }, home, stopped));
  for (const [name, range] of Object.entries(NUMBER_SETTINGS)) {
    serve.addOption(numberOption(`${flagOf(name)} <n>`, range).helpGroup("Limits:"));
  }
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
