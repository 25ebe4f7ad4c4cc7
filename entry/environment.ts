// What the commands learn from the process that runs them, and from npm if that started it.
import os from "node:os";
import path from "node:path";
import { connectPlainly, type Environment, shellOf, shellQuote, withServerOptions } from "@tictactoe/client/commands";
import { hostInTerminal, loadComputer, loadStoreCheck, type ServerEnvironment } from "@tictactoe/server/commands";
import { codeOf } from "@tictactoe/shared/text";
import { type Command, InvalidArgumentError, type Option } from "commander";

/** Options that share their names with settings which people give npm itself. */
const NPM_SETTINGS = ["proxy", "yes"];

/** What the commands need from this process, including ways for the client to host and for `admin` to connect. */
export async function readEnvironment(): Promise<Environment & ServerEnvironment> {
  const { env } = process;
  const home = path.resolve(env.TICTACTOE_HOME ?? (await defaultHome()));
  const environment: Environment & ServerEnvironment = {
    system: process,
    home,
    command:
      env.TICTACTOE_COMMAND ?? (isNpmStart(env) ? `npm start ${shellQuote("--", shellOf(process))}` : "tictactoe"),
    stopped: (ignored?: string) =>
      new Promise((resolve) => {
        for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) {
          process.on(signal, () => {
            if (signal !== ignored) resolve(signal);
          });
        }
      }),
    networkInterfaces: os.networkInterfaces,
    addServerOptions: withServerOptions,
    connect: (command) => connectPlainly(command.opts(), environment),
    loadComputer,
    loadStoreCheck: () => loadStoreCheck(home),
    host: (port) =>
      hostInTerminal(home, port).catch((error) => {
        if (codeOf(error) === "EADDRINUSE") return undefined;
        if (codeOf(error) !== "EBUSY") throw error;
        const store = env.TICTACTOE_STORE ?? home;
        throw new Error(
          `A server on a port other than ${port} is using ${store}. Reach it with --server localhost:PORT.`,
        );
      }),
  };
  return environment;
}

/** Loading `env-paths` looks up the user's home folder, and throws if there is none. */
async function defaultHome(): Promise<string> {
  const { default: envPaths } = await import("env-paths").catch((error) => {
    if (codeOf(error) !== "ERR_SYSTEM_ERROR") throw error;
    throw new Error("This user has no home folder. Set TICTACTOE_HOME to a folder for the game's data.");
  });
  return envPaths("tictactoe-rooms", { suffix: "" }).data;
}

/** Whether this process was started by `npm start` in a clone. */
function isNpmStart(env: NodeJS.ProcessEnv): boolean {
  return env.npm_lifecycle_event === "start" && env.npm_package_name === "tictactoe-rooms";
}

/**
 * Throws if npm has kept an option for itself, as with `npm start play --friend`, or in PowerShell, which drops a bare
 * `--`. Unnoticed, that would start a different game from the one that was asked for.
 */
export function checkNpmStart(program: Command, args: string[], env: NodeJS.ProcessEnv): void {
  if (!isNpmStart(env)) return;
  // An option that arrived shows that the `--` did its work.
  if (!args.some((arg) => arg.startsWith("--")) && optionsOf(program, args).some((option) => wasKept(option, env))) {
    throw new InvalidArgumentError(
      'npm kept an option for itself, so put -- first, as in npm start -- play --friend (in PowerShell, write "--").',
    );
  }
}

/** The options of the command that is named, and of those under it. With none named, they are those of `play`. */
function optionsOf({ commands }: Command, [name]: string[]): Option[] {
  const command = commands.find((each) => each.name() === name) ?? commands.find((each) => each.name() === "play");
  return command ? [command, ...command.commands].flatMap(({ options }) => options) : [];
}

/** npm turns an option into a variable: `--in-a-row` into `npm_config_in_a_row`. Only `--local` leaves none. */
function wasKept(option: Option, env: NodeJS.ProcessEnv): boolean {
  // To npm this is `-a -s`.
  if (option.long === "--as") return env.npm_config_all === "true" && env.npm_config_loglevel === "silent";
  const name = option.name().replace(/^no-/, "").replaceAll("-", "_");
  return !NPM_SETTINGS.includes(name) && env[`npm_config_${name}`] !== undefined;
}
