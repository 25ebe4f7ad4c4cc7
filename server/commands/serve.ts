import path from "node:path";
import { DEFAULT_PORT } from "@tictactoe/shared/protocol";
import { readWholeNumber } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { ServerOptions } from "../start-server.js";

type ServeOptions = Required<Omit<ServerOptions, "log">> & { logLevel: string };

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"];

const EXAMPLES = `
Examples:
  tictactoe serve                        for this computer only
  tictactoe serve --host 0.0.0.0         for everyone who can reach it
  tictactoe serve --store :memory:       keep nothing`;

/** The SQLite file in a user's data folder. */
export function defaultStore(home: string): string {
  return path.join(home, "rooms.db");
}

/** Adds `serve`. `stopped` resolves when the process is asked to end. */
export function addServeCommand(program: Command, home: string, stopped: () => Promise<void>): void {
  const port = setting("--port <number>", "port to listen on; 0 picks a free one").argParser(wholeNumber(0, 65535));
  if (process.env.PORT && !process.env.TICTACTOE_PORT) port.env("PORT");

  program
    .command("serve")
    .description("run the server")
    .addOption(setting("--host <address>", "address to listen on").argParser(notEmpty).default("127.0.0.1"))
    .addOption(port.default(DEFAULT_PORT))
    .addOption(setting("--store <place>", "a SQLite file, or :memory:").argParser(notEmpty).default(defaultStore(home)))
    .addOption(setting("--log-level <level>", "how much to log").choices(LOG_LEVELS).default("info"))
    .addOption(
      setting("--idle-seconds <n>", "how long a waiting or finished room lasts").argParser(wholeNumber(1, 1e9)),
    )
    .addOption(setting("--abandoned-seconds <n>", "how long a running game lasts").argParser(wholeNumber(1, 1e9)))
    .addHelpText("after", EXAMPLES)
    .action(async ({ logLevel, ...options }: ServeOptions) => {
      const stop = stopped();
      // Loaded here, so that the other commands start without them.
      const [{ startServer }, { pino }] = await Promise.all([import("../start-server.js"), import("pino")]);
      const server = await startServer({ ...options, log: pino({ level: logLevel }) });
      await stop;
      await server.close();
    });
}

/** An option that can also be given as a variable: `--log-level` as `TICTACTOE_LOG_LEVEL`. */
function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`TICTACTOE_${option.name().toUpperCase().replaceAll("-", "_")}`);
}

function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const number = readWholeNumber(text, min, max);
    if (number !== undefined) return number;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

function notEmpty(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return text;
}
