// Starts a bot's process, and makes sure that it ends, together with whatever it has started.
import { type ChildProcess, spawnSync } from "node:child_process";
import { once } from "node:events";
import { codeOf } from "@tictactoe/shared/text";
import spawn from "cross-spawn";
import type { System } from "../terminal/system.js";
import type { BotCommand } from "./bot.js";

/** The processes that have not been killed yet. One `exit` listener serves them all. */
const running = new WeakMap<System, Set<ChildProcess>>();

/** Starts a command. Rejects with the system's error if it cannot. It is killed when this process exits. */
export async function startChild(
  command: BotCommand,
  system: System,
  stderr: "pipe" | "inherit",
): Promise<ChildProcess> {
  const [name = "", ...args] = "shell" in command ? [command.shell] : command;
  // Our variables can hold the admin token and passwords, and so can a misspelt one.
  const variables = Object.entries(system.env).filter(([variable]) => !/^\W*tic_?tac_?toe_/i.test(variable));
  const child = spawn(name, args, {
    ...("shell" in command && { shell: true, cwd: command.cwd }),
    // Python buffers output to a pipe, so without this a bot that forgets to flush would never answer.
    env: { PYTHONUNBUFFERED: "1", ...Object.fromEntries(variables) },
    // In a process group of its own, it can be killed together with its children.
    detached: system.platform !== "win32",
    stdio: ["pipe", "pipe", stderr],
  });
  runningOn(system).add(child);
  await once(child, "spawn").catch((error: unknown) => {
    runningOn(system).delete(child);
    throw error;
  });
  return child;
}

/** Kills a process that `startChild` gave, and its children. A second call does nothing. */
export function killChild(child: ChildProcess, system: System): void {
  const { pid, exitCode } = child;
  if (!runningOn(system).delete(child) || !pid) return;
  try {
    if (system.platform !== "win32") system.kill(-pid, "SIGKILL");
    else if (exitCode === null) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore" });
  } catch (error) {
    // It has exited already. macOS says EPERM if its group holds only zombies.
    if (codeOf(error) !== "ESRCH" && codeOf(error) !== "EPERM") throw error;
  }
}

function runningOn(system: System): Set<ChildProcess> {
  const known = running.get(system);
  if (known) return known;
  const children = new Set<ChildProcess>();
  running.set(system, children);
  system.once("exit", () => {
    for (const child of children) killChild(child, system);
  });
  return children;
}
