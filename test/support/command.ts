import { spawn } from "node:child_process";
import { onTestFinished } from "vitest";
import { COMMAND } from "../../scripts/rig/node.mjs";
import { scratch } from "./folders.js";
import { needsPosix } from "./platform.js";

export { COMMAND };

/** A child process whose output is kept. It is killed when the test ends. */
export function start(program, args, options = {}) {
  const child = spawn(program, args, options);
  const running = { child, stdout: "", stderr: "" };
  const checks = new Set();
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      running[stream] += text;
      for (const check of checks) check();
    });
  }
  child.stdin.on("error", () => {});
  running.exited = new Promise((resolve, reject) => {
    child
      .on("error", reject)
      .on("close", (status) => resolve({ status, stdout: running.stdout, stderr: running.stderr }));
  });
  running.type = (line) => child.stdin.write(`${line}\n`);
  running.stop = (signal = "SIGTERM") => {
    if (signal !== "SIGKILL") needsPosix(signal);
    child.kill(signal);
    return running.exited;
  };
  running.finish = (input = "") => {
    child.stdin.end(input);
    return running.exited;
  };
  /** Waits for a pattern in the output, and returns the match. */
  running.prints = (pattern) =>
    new Promise((resolve, reject) => {
      const check = () => {
        const match = `${running.stdout}${running.stderr}`.match(pattern);
        if (match && checks.delete(check)) resolve(match);
      };
      checks.add(check);
      check();
      running.exited.then(() => reject(new Error(`Exited without ${pattern}:\n${running.stdout}${running.stderr}`)));
    });
  onTestFinished(() => running.stop("SIGKILL"));
  return running;
}

/** Starts the real command, in a data folder of its own and with a free port to host on, unless told otherwise. */
export function tictactoe(args, env = {}) {
  const defaults = { PATH: process.env.PATH, TICTACTOE_HOME: env.TICTACTOE_HOME ?? scratch(), TICTACTOE_PORT: "0" };
  // SHELL makes the commands that it prints the same on Windows.
  return start(process.execPath, [COMMAND, ...args], { env: { SHELL: "/bin/sh", ...defaults, ...env } });
}

/** Starts `tictactoe serve`, and waits until it listens. */
export async function serveProcess(args = [], env = {}) {
  const server = tictactoe(["serve", ...args], env);
  const [, url, port] = await server.prints(/listening on (ws:\/\/[\d.]+:(\d+))/);
  return Object.assign(server, { url, port });
}
