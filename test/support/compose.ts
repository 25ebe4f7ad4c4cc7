import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { onTestFinished } from "vitest";
import { start } from "./command.js";
import { ROOT, scratch } from "./folders.js";
import { freePort } from "./network.js";

/**
 * A Compose project of the test's own, published on a free port, and removed with its volumes afterwards. It runs from a
 * copy of its files, beside a `.env` that holds the port and any `settings`. `env` lets other commands find it there.
 */
export async function composeProject(file, settings = "") {
  const [port, folder] = [await freePort(), scratch()];
  for (const name of [file, "docker"]) fs.cpSync(path.join(ROOT, name), path.join(folder, name), { recursive: true });
  fs.writeFileSync(path.join(folder, ".env"), `TICTACTOE_PORT=${port}\n${settings}`);
  const env = { COMPOSE_FILE: file, COMPOSE_PROJECT_NAME: `tictactoe-test-${port}` };
  const options = { cwd: folder, env: { ...process.env, ...env } };
  const down = ["compose", "--profile", "client", "down", "--volumes", "--timeout", "2"];
  onTestFinished(() => execFileSync("docker", down, { ...options, stdio: "ignore" }), 120_000);

  const docker = async (args, input) => {
    const { status, stdout, stderr } = await start("docker", args, options).finish(input);
    if (status !== 0) throw new Error(`docker ${args.join(" ")} failed:\n${stdout}${stderr}`);
    return stdout.trim();
  };
  const compose = (args, input) => docker(["compose", ...args], input);
  return { port, folder, env, url: `ws://127.0.0.1:${port}`, docker, compose };
}
