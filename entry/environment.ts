import os from "node:os";
import path from "node:path";
import { connectPlainly, type Environment, withServerOptions } from "@tictactoe/client/commands";
import { hostInTerminal, loadStoreCheck, type ServerEnvironment } from "@tictactoe/server/commands";
import { codeOf } from "@tictactoe/shared/text";
import { isNpmStart, npmStartCommand } from "./npm-start.js";

/** What the commands need from this process, including ways for the client to host and for `admin` to connect. */
export async function readEnvironment(): Promise<Environment & ServerEnvironment> {
  const { env } = process;
  const home = path.resolve(env.TICTACTOE_HOME ?? (await defaultHome()));
  const environment: Environment & ServerEnvironment = {
    system: process,
    home,
    command: env.TICTACTOE_COMMAND ?? (isNpmStart(env) ? npmStartCommand(process) : "tictactoe"),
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
