// The process that a front end runs in, and suspending it.
import type { Readable, Writable } from "node:stream";
import { sleep } from "../api/async.js";

/** The parts of Node's `process` that the front ends use, signals included. It is handed in, so a test can fake it. */
export interface System extends Pick<NodeJS.Process, "on" | "once" | "off" | "listeners" | "removeAllListeners"> {
  readonly stdin: Readable & { readonly isTTY?: boolean; setRawMode(isRaw: boolean): unknown };
  readonly stdout: Writable & { readonly isTTY?: boolean; readonly columns?: number; readonly rows?: number };
  readonly stderr: Writable;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly platform: string;
  readonly pid: number;
  /** Missing on Windows. */
  getuid?(): number;
  kill(pid: number, signal: string): unknown;
}

/** How long after being continued the process waits for a SIGTERM that was sent while it was stopped. */
const PENDING_SIGNAL_MS = 50;

/** Whether the shell can suspend this process and continue it later. */
export function hasJobControl({ platform }: System): boolean {
  return platform !== "win32";
}

/**
 * Suspends the job, as Ctrl-Z does outside raw mode, and resolves after it has been continued.
 *
 * `kill %1` also continues a job, but in the background, where touching the terminal would stop it again. So this
 * waits a moment for that SIGTERM. Abort `exiting` when it comes: the wait then ends at once.
 */
export async function suspendJob(system: System, exiting: AbortSignal): Promise<void> {
  // SIGTSTP only stops a process that has no listener for it.
  const listeners = system.listeners("SIGTSTP");
  system.removeAllListeners("SIGTSTP");
  // The whole process group: under `npm start` the shell is waiting for npm, not for this process.
  system.kill(0, "SIGTSTP");
  for (const listener of listeners) system.on("SIGTSTP", listener);
  // The window may have been resized meanwhile, and the signal for that went to the shell.
  system.kill(system.pid, "SIGWINCH");

  // Node resets the terminal's modes on a normal exit, which stops a background job. Dying of the signal does not.
  const dieOfSignal = (): void => {
    system.removeAllListeners("SIGTERM");
    system.kill(system.pid, "SIGTERM");
  };
  system.on("exit", dieOfSignal);
  await sleep(PENDING_SIGNAL_MS, exiting).catch(() => {});
  if (!exiting.aborted) system.off("exit", dieOfSignal);
}
