import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

/** The built `tictactoe` command. */
export const COMMAND = fileURLToPath(new URL("../../entry/dist/tictactoe.js", import.meta.url));
const PROBE = new URL("probe.mjs", import.meta.url);

/** What Node is given to run a real `tictactoe serve` on loopback, with its defaults but for the rate limits. */
export const serveArguments = (store, port = 0) => [
  COMMAND,
  "serve",
  "--port",
  port,
  "--store",
  store,
  "--no-rate-limits",
];

/** Starts `tictactoe serve`, and waits until it listens. */
export const startNode = (store, port) => startServer(serveArguments(store, port));

/** Starts a Node program, through a wrapper such as `taskset` if one is given, and waits until it says that it listens. */
export async function startServer(args, wrapper = []) {
  const [program, ...rest] = [...wrapper, process.execPath, "--expose-gc", "--import", PROBE.href, ...args];
  const env = { PATH: process.env.PATH, NODE_ENV: "production", NODE_OPTIONS: process.env.NODE_OPTIONS };
  const child = spawn(program, rest, { env, stdio: ["ignore", "pipe", "inherit", "ipc"] });
  const exited = once(child, "exit");
  const port = await new Promise((resolve, reject) => {
    child.stdout.on("data", (text) => {
      const found = /listening on ws:\S+:(\d+)/.exec(text);
      if (found) resolve(Number(found[1]));
      if (text.includes('"msg":"bug"')) throw new Error(`The server logged a bug: ${text}`);
    });
    exited.then(() => reject(new Error("The server did not start.")));
  });
  return {
    port,
    pid: child.pid,
    async kill() {
      child.kill("SIGKILL");
      await exited;
    },
    /** Memory after a full collection. */
    async memory() {
      child.send("memory");
      return (await once(child, "message"))[0];
    },
  };
}
