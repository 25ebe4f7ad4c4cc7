import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { codeOf, quote } from "@tictactoe/shared/text";
import { LineReader } from "../terminal/line-reader.js";
import type { System } from "../terminal/system.js";

/** A bot's program did something wrong. The message says what, and what its author can do. */
export class BotFault extends Error {}

/** How long a program has to end by itself once its input is closed. */
const EXIT_GRACE_MS = 500;
const MAX_BLANK_LINES = 100;

/** A bot's running program: a line goes in, and a line comes out. Its stderr passes through. */
export class Program {
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #answers: LineReader;
  readonly #exited: Promise<string>;

  /** Rejects with `BotFault` if it cannot be run. */
  static async start([name = "", ...args]: string[], system: System): Promise<Program> {
    // Python buffers output to a pipe, so without this a bot that forgets to flush would never answer.
    const env = { PYTHONUNBUFFERED: "1", ...system.env };
    try {
      const child = spawn(name, args, { env, detached: hasProcessGroups(system), stdio: ["pipe", "pipe", "inherit"] });
      await once(child, "spawn");
      return new Program(child, system);
    } catch (error) {
      if (codeOf(error) === undefined) throw error;
      const causes = { ENOENT: "there is no such program", EACCES: "it is not marked as executable" };
      const cause = Object.entries(causes).find(([code]) => code === codeOf(error))?.[1] ?? codeOf(error);
      const advice = name.includes(" ") ? "Leave out the quotes" : "Name what runs it too";
      throw new BotFault(`Cannot run ${quote(name)} (${cause}). ${advice}, as in: bot -- python3 my_bot.py`);
    }
  }

  private constructor(child: ChildProcessByStdio<Writable, Readable, null>, system: System) {
    this.#child = child;
    this.#answers = new LineReader(child.stdout, false);
    this.#exited = new Promise((resolve) =>
      child.on("exit", (status, signal) => resolve(signal ?? `status ${status}`)),
    );
    system.once("exit", () => kill(child.pid, system));
    // Writing fails if the program has exited. `ask` reports that, when no answer comes.
    child.stdin.on("error", () => {});
  }

  /** Sends a line, and returns the next one that is not blank. Rejects with `BotFault` if none comes in time. */
  async ask(line: string, seconds: number): Promise<string> {
    this.#child.stdin.write(`${line}\n`);
    const answer = await within(seconds * 1000, this.#nextAnswer());
    if (answer) return answer;
    if (answer === "") throw new BotFault("The bot prints only blank lines. It must print one move for each turn.");
    const ending = this.#answers.hasEnded && ((await within(EXIT_GRACE_MS, this.#exited)) ?? "it closed its output");
    throw new BotFault(
      ending
        ? `The bot ended without answering (${ending}). Any error of its own is above. It must loop, answering every line that it reads.`
        : `The bot gave no answer in ${seconds} s. It must print one whole line for each turn, and flush it. If it needs longer, raise --move-seconds, and any --turn-seconds.`,
    );
  }

  /** Closes its input, and gives it a moment to end. One that does not is killed when this process exits. */
  async stop(): Promise<void> {
    this.#child.stdin.end();
    await within(EXIT_GRACE_MS, this.#exited);
  }

  async #nextAnswer(): Promise<string | undefined> {
    for (let blanks = 0; ; blanks++) {
      const line = (await this.#answers.next())?.trim();
      if (line !== "" || blanks === MAX_BLANK_LINES) return line;
    }
  }
}

/** In a process group of its own, a program can be killed together with whatever it has started. */
function hasProcessGroups({ platform }: System): boolean {
  return platform !== "win32";
}

function kill(pid: number | undefined, system: System): void {
  try {
    if (pid) system.kill(hasProcessGroups(system) ? -pid : pid, "SIGKILL");
  } catch (error) {
    // The program has exited already. macOS says EPERM if its group holds only zombies.
    if (codeOf(error) !== "ESRCH" && codeOf(error) !== "EPERM") throw error;
  }
}

/** The promise's value, or `undefined` if it takes longer than `ms`. */
function within<Value>(ms: number, promise: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    void promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
