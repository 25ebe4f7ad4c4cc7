import { execFileSync } from "node:child_process";
import { onTestFinished } from "vitest";
import { start } from "./command.js";
import { ROOT } from "./folders.js";
import { freePort } from "./network.js";

/** A Compose project of the test's own, published on a free port, and removed with its volumes afterwards. */
export async function composeProject(file) {
  const port = await freePort();
  const base = ["compose", "--file", file, "--project-name", `tictactoe-test-${port}`];
  const options = { cwd: ROOT, env: { ...process.env, TICTACTOE_PORT: port } };
  const down = [...base, "--profile", "client", "down", "--volumes", "--timeout", "2"];
  onTestFinished(() => execFileSync("docker", down, { ...options, stdio: "ignore" }), 120_000);

  const docker = async (args, input) => {
    const { status, stdout, stderr } = await start("docker", args, options).finish(input);
    if (status !== 0) throw new Error(`docker ${args.join(" ")} failed:\n${stdout}${stderr}`);
    return stdout.trim();
  };
  return { port, url: `ws://127.0.0.1:${port}`, docker, compose: (args, input) => docker([...base, ...args], input) };
}
