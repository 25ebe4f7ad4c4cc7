// Starts a bot's process or says why it cannot, and makes sure that it ends, together with whatever it has started.
import { type ChildProcess, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { codeOf, messageOf, quote } from "@tictactoe/shared/text";
import spawn from "cross-spawn";
import { hasJobControl, type System } from "../terminal/system.js";
import { type BotCommand, BotFault, FIRST_LINE_ADVICE } from "./bot.js";

/** The processes that have not been killed yet, with what started each. One `exit` listener serves them all. */
const running = new Map<ChildProcess, System>();
/** Those of them that have ever been suspended, and the shell that outlives this process to kill them. */
const watched = new Set<ChildProcess>();
let watcher: ChildProcess | undefined;

/** Starts a command. Rejects with `BotFault` if it cannot. It is killed when this process exits. */
export async function startChild(command: BotCommand, system: System): Promise<ChildProcess> {
  const [name = "", ...args] = "shell" in command ? [command.shell] : command;
  // Our variables can hold the admin token and passwords, and so can a misspelt one.
  const variables = Object.entries(system.env).filter(([variable]) => !/^\W*tic_?tac_?toe_/i.test(variable));
  let child: ChildProcess | undefined;
  try {
    // Node throws for some commands, such as an empty one, and reports others as an event.
    child = spawn(name, args, {
      ...("shell" in command && { shell: true, cwd: command.cwd }),
      // Python buffers output to a pipe, so without this a bot that forgets to flush would never answer.
      env: { PYTHONUNBUFFERED: "1", ...Object.fromEntries(variables) },
      // In a process group of its own, it can be killed together with its children.
      detached: hasJobControl(system),
    });
    running.set(child, system);
    if (!system.listeners("exit").includes(killAll)) system.on("exit", killAll);
    await once(child, "spawn");
    return child;
  } catch (error) {
    if (child) running.delete(child);
    throw new BotFault("crashed", cannotRun(command, error));
  }
}

/** Kills a process that `startChild` gave, and its children. A second call does nothing. */
export function killChild(child: ChildProcess, system: System): void {
  if (!running.delete(child)) return;
  watched.delete(child);
  if (hasJobControl(system)) signalGroup(child, system, "SIGKILL");
  else if (child.exitCode === null) spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"], { stdio: "ignore" });
  tellWatcher();
}

/** Suspends a process and its children, or lets them go on. Windows cannot, and there it does nothing. */
export function setSuspended(child: ChildProcess, system: System, isSuspended: boolean): void {
  if (!hasJobControl(system) || !running.has(child)) return;
  if (!watched.has(child)) {
    watcher ??= startWatcher();
    watched.add(child);
    tellWatcher();
  }
  signalGroup(child, system, isSuspended ? "SIGSTOP" : "SIGCONT");
}

/** After `kill -9` of this process, a suspended program would never see its input end. This shell then kills it. */
function startWatcher(): ChildProcess {
  const script = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";
  const shell = spawn("/bin/sh", ["-c", script], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  shell.on("error", () => {}).stdin?.on("error", () => {});
  shell.unref();
  return shell;
}

function tellWatcher(): void {
  watcher?.stdin?.write(`${[...watched].map(({ pid }) => `-${pid}`).join(" ")}\n`);
}

function signalGroup({ pid }: ChildProcess, system: System, signal: NodeJS.Signals): void {
  try {
    if (pid) system.kill(-pid, signal);
  } catch (error) {
    // It has exited already. macOS says EPERM if its group holds only zombies.
    if (codeOf(error) !== "ESRCH" && codeOf(error) !== "EPERM") throw error;
  }
}

function killAll(): void {
  for (const [child, system] of running) killChild(child, system);
}

const CAUSES = new Map([
  ["ENOENT", "there is no such program"],
  ["EACCES", "it is not marked as executable"],
]);

/** The message for a command that the system refused to run. It says "no such file" of a missing interpreter too. */
function cannotRun(command: BotCommand, error: unknown): string {
  const code = codeOf(error) ?? messageOf(error);
  if ("shell" in command && command.shell === "") return "It has no command.";
  if ("shell" in command) return `Cannot run ${quote(command.shell)} in ${quote(command.cwd)} (${code}).`;
  const [name = ""] = command;
  if (code === "ENOENT" && name.includes("/") && existsSync(name))
    return `Cannot run ${quote(name)}. ${FIRST_LINE_ADVICE}`;
  const advice = name.includes(" ") ? "Leave out the quotes" : "Name what runs it too";
  return `Cannot run ${quote(name)} (${CAUSES.get(code) ?? code}). ${advice}, as in: bot -- python3 my_bot.py`;
}
