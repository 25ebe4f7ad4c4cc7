import os from "node:os";
import path from "node:path";
import type { Environment } from "@tictactoe/client/commands";
import { defaultStore } from "@tictactoe/server/commands";
import { codeOf } from "@tictactoe/shared/text";
import envPaths from "env-paths";
import { isNpmStart } from "./npm-start.js";

/** What the commands need from this process, including a way for the client to host a server. */
export function readEnvironment(): Environment {
  const { env } = process;
  const home = path.resolve(env.TICTACTOE_HOME ?? envPaths("tictactoe-rooms", { suffix: "" }).data);
  return {
    system: process,
    home,
    command: env.TICTACTOE_COMMAND ?? (isNpmStart(env) ? "npm start --" : "tictactoe"),
    stopped: () =>
      new Promise((resolve) => {
        for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) process.on(signal, () => resolve());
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
