import os from "node:os";
import path from "node:path";
import type { Environment } from "@tictactoe/client/commands";
import { defaultStore } from "@tictactoe/server/commands";
import { codeOf } from "@tictactoe/shared/text";
import { isNpmStart, npmStartCommand } from "./npm-start.js";

/** What the commands need from this process, including a way for the client to host a server. */
export async function readEnvironment(): Promise<Environment> {
  const { env } = process;
  const home = path.resolve(env.TICTACTOE_HOME ?? (await defaultHome()));
  return {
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
    async host(port) {
      const { startServer } = await import("@tictactoe/server");
      return startServer({ port, store: defaultStore(home), metrics: false }).catch((error) => {
        if (codeOf(error) === "EADDRINUSE") return undefined;
        if (codeOf(error) !== "EBUSY") throw error;
        throw new Error(
          `A server on a port other than ${port} is using ${home}. Reach it with --server localhost:PORT.`,
        );
      });
    },
  };
}

/** Loading `env-paths` looks up the user's home folder, and throws if there is none. */
async function defaultHome(): Promise<string> {
  const { default: envPaths } = await import("env-paths").catch((error) => {
    if (codeOf(error) !== "ERR_SYSTEM_ERROR") throw error;
    throw new Error("This user has no home folder. Set TICTACTOE_HOME to a folder for the game's data.");
  });
  return envPaths("tictactoe-rooms", { suffix: "" }).data;
}
