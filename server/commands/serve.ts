import { wholeNumber } from "@tictactoe/shared/whole-number";
import type { Command } from "commander";
import { DEFAULTS, flagOf, NUMBER_SETTINGS, type Settings } from "../settings.js";
import { adminSecretFor } from "./admin-secret.js";
import { checkSwitches, list, notEmpty, offSwitch, setting, storeOption } from "./options.js";

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"];

const EXAMPLES = `
Examples:
  tictactoe serve                           for this computer only
  tictactoe serve --host 0.0.0.0            for everyone who can reach it
  tictactoe serve --trust-proxy loopback    behind a proxy on this computer
  tictactoe serve --public-url URL          the address to put in links`;

/** Adds `serve`. `stopped` resolves when the process is asked to end. */
export function addServeCommand(program: Command, home: string, stopped: () => Promise<string>): void {
  const port = setting("--port <number>", "port to listen on; 0 picks a free one").argParser(wholeNumber(0, 65535));
  if (process.env.PORT && !process.env.TICTACTOE_PORT) port.env("PORT");

  const serve = program
    .command("serve")
    .description("run the server")
    .addOption(setting("--host <address>", "address to listen on").argParser(notEmpty).default(DEFAULTS.host))
    .addOption(port.default(DEFAULTS.port))
    .addOption(storeOption(home, "a SQLite file, :memory:, or redis://HOST"))
    .addOption(
      setting("--sync <mode>", "full makes SQLite survive a power cut")
        .choices(["normal", "full"])
        .default(DEFAULTS.sync),
    )
    .addOption(setting("--log-level <level>", "how much to log").choices(LOG_LEVELS).default("info"))
    .addOption(
      setting(
        "--trust-proxy <list>",
        "whose X-Forwarded-For to believe: addresses, ranges, loopback, private",
      ).argParser(list),
    )
    .addOption(setting("--allow-origin <list>", "browser origins to let in, or *").argParser(list))
    .addOption(setting("--public-url <url>", "the address to give people, such as https://example.org/ttt/"))
    .addOption(offSwitch("--no-web", "do not serve the web page"))
    .addOption(offSwitch("--no-metrics", "do not serve /metrics"))
    .addOption(offSwitch("--no-rate-limits", "lift the limits on rates, and on counts for an address"))
    .addHelpText("after", EXAMPLES)
    .hook("preAction", checkSwitches)
    .action(async ({ logLevel, ...settings }: Settings & { logLevel: string }) => {
      const stop = stopped();
      // Loaded here, so that the other commands start without them.
      const [{ startServer }, { openLog }] = await Promise.all([import("../start-server.js"), import("./open-log.js")]);
      const log = openLog(logLevel);
      const server = await startServer({ ...settings, adminToken: adminSecretFor(home, log), log });
      await stop;
      await server.close();
      await log.close();
    });
  for (const [name, { fallback, about, min, max }] of Object.entries(NUMBER_SETTINGS)) {
    serve.addOption(
      setting(`${flagOf(name)} <n>`, about)
        .argParser(wholeNumber(min, max))
        .default(fallback)
        .helpGroup("Limits:"),
    );
  }
}
