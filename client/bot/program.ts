import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { codeOf, quote } from "@tictactoe/shared/text";
import { Input } from "../line/input.js";

/** A bot's program did something wrong. The message says what, and what its author can do. */
export class BotFault extends Error {}

/** How long a program has to end by itself once its input is closed. */
const GOODBYE_MS = 500;
const MOST_BLANK_LINES = 100;
/** In a process group of its own, a program can be ended together with whatever it has started. */
const HAS_GROUPS = process.platform !== "win32";

/** A bot's running program: a line goes in, and a line comes out. Its stderr passes through. */
export class Program {
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #answers: Input;
  readonly #exited: Promise<string>;

  /** Rejects with `BotFault` if it cannot be run. */
  static async start([name = "", ...args]: string[]): Promise<Program> {
    // Python holds its output back when that is not a terminal, which catches every beginner out.
    const env = { PYTHONUNBUFFERED: "1", ...process.env };
    try {
      const child = spawn(name, args, { env, detached: HAS_GROUPS, stdio: ["pipe", "pipe", "inherit"] });
      await once(child, "spawn");
      return new Program(child);
    } catch (error) {
      const causes = { ENOENT: "there is no such program", EACCES: "it is not marked as executable" };
      const cause = Object.entries(causes).find(([code]) => code === codeOf(error))?.[1] ?? codeOf(error);
      const advice = name.includes(" ") ? "Leave out the quotes" : "Name what runs it too";
      throw new BotFault(`Cannot run ${quote(name)} (${cause}). ${advice}, as in: bot -- python3 my_bot.py`);
    }
  }

  private constructor(child: ChildProcessByStdio<Writable, Readable, null>) {
    this.#child = child;
    this.#answers = new Input(child.stdout, false);
    this.#exited = new Promise((resolve) =>
      child.on("exit", (status, signal) => resolve(signal ?? `status ${status}`)),
    );
    process.once("exit", () => kill(child.pid));
    // A program that has gone is noticed by its missing answer.
    child.stdin.on("error", () => {});
  }

  /** Sends a line, and returns the next one that is not blank. Rejects with `BotFault` if none comes in time. */
  async ask(line: string, seconds: number): Promise<string> {
    this.#child.stdin.write(`${line}\n`);
    const answer = await within(seconds * 1000, this.#nextAnswer());
    if (answer) return answer;
    if (answer === "") throw new BotFault("The bot prints only blank lines. It must print one move for each turn.");
    const ending = this.#answers.hasEnded && ((await within(GOODBYE_MS, this.#exited)) ?? "it closed its output");
    throw new BotFault(
      ending
        ? `The bot ended without answering (${ending}). Any error of its own is above. It must loop, answering every line that it reads.`
        : `The bot gave no answer in ${seconds} s. It must print one whole line for each turn, and flush it. If it needs longer, raise --move-seconds, and any --turn-seconds.`,
    );
  }

  /** Closes its input, and gives it a moment to end. One that does not is killed when this process exits. */
  async stop(): Promise<void> {
    this.#child.stdin.end();
    await within(GOODBYE_MS, this.#exited);
  }

  async #nextAnswer(): Promise<string | undefined> {
    for (let blanks = 0; ; blanks++) {
      const line = (await this.#answers.next())?.trim();
      if (line !== "" || blanks === MOST_BLANK_LINES) return line;
    }
  }
}

function kill(pid: number | undefined): void {
  try {
    if (pid) process.kill(HAS_GROUPS ? -pid : pid, "SIGKILL");
  } catch {
    // It has ended already.
  }
}

function within<Value>(ms: number, promise: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    void promise.then(resolve).finally(() => clearTimeout(timer));
  });
}
