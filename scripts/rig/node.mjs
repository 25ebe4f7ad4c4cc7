import { fork } from "node:child_process";
import { once } from "node:events";

const COMMAND = new URL("../../entry/dist/tictactoe.js", import.meta.url);
const PROBE = new URL("probe.mjs", import.meta.url);

/** Starts a real `tictactoe serve` on loopback, and waits until it listens. */
export async function startNode(store, port = 0) {
  const args = [
    "serve",
    "--host",
    "127.0.0.1",
    "--port",
    port,
    "--store",
    store,
    "--no-rate-limits",
    "--log-level",
    "info",
  ];
  const child = fork(COMMAND, args, {
    execArgv: ["--expose-gc", "--import", PROBE.href],
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  const exited = once(child, "exit");
  const listening = await new Promise((resolve, reject) => {
    child.stdout.on("data", (text) => {
      const found = /listening on ws:\S+:(\d+)/.exec(text);
      if (found) resolve(Number(found[1]));
      if (text.includes('"msg":"bug"')) throw new Error(`The server logged a bug: ${text}`);
    });
    exited.then(() => reject(new Error("The server did not start.")));
  });
  return {
    port: listening,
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
