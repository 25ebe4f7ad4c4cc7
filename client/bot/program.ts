import type { ChildProcess } from "node:child_process";
import type { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { within } from "../api/async.js";
import { LineReader } from "../terminal/line-reader.js";
import type { System } from "../terminal/system.js";
import { BotFault } from "./bot.js";
import { killChild, setSuspended } from "./child-process.js";
import type { Protocol, Turn } from "./protocols.js";

/** What a program runs with. */
export interface ProgramHost {
  readonly system: System;
  /** Once it is aborted, no program is started. */
  readonly signal: AbortSignal;
  /** Told of what is worth knowing, but is no fault. */
  readonly onNotice?: (message: string) => void;
  /** Called as the program is asked for a move. */
  readonly onTurn?: (turn: Turn) => void;
  /** Takes each line of the program's stderr, and a crash then keeps one of them. Without it, stderr passes through. */
  readonly onStderr?: (line: string) => void;
  /** Takes each line of its stdout that the protocol allows beside the answers. */
  readonly onMessage?: (line: string) => void;
  /** Whether to suspend the program between its turns, so that it takes no time from the others. */
  readonly suspends?: boolean;
}

/** How long a program has to end by itself once its input is closed. */
const EXIT_GRACE_MS = 500;
/** In a game of instant answers the next turn comes sooner than this, which saves two signals a move. */
const SUSPEND_AFTER_MS = 5;
const MAX_BLANK_LINES = 100;
const MAX_BYTES_A_TURN = 4 * 1024 * 1024;
const SOCKET_ADVICE =
  "Its standard streams are sockets, which cannot be opened by a name such as /dev/stdin. Use them as they are.";

/** One run of a bot's program: lines go in, and lines come out. */
export class Program {
  /** Resolves when it has ended, with how: such as `status 1`. */
  readonly exited: Promise<string>;
  readonly #protocol: Protocol;
  readonly #child: ChildProcess;
  readonly #host: ProgramHost;
  readonly #answers: LineReader;
  /** From what it has written to stderr since its last answer. */
  #errorLine = new ErrorLine();
  readonly #stderrEnded: Promise<void>;
  /** What it has printed since it was last sent anything. */
  #printed = { bytes: 0, blankLines: 0 };
  /** Set once it has printed too much, to what it printed. */
  #flood: string | undefined;
  #suspension: NodeJS.Timeout | undefined;
  #isSuspended = false;

  /** `child` is one that `startChild` gave. */
  constructor(child: ChildProcess, protocol: Protocol, host: ProgramHost) {
    const { stdin, stdout, stderr } = child;
    const { system, onStderr } = host;
    if (!stdin || !stdout || !stderr) throw new Error("A program was started without pipes.");
    this.#protocol = protocol;
    this.#child = child;
    this.#host = host;
    this.#answers = new LineReader(stdout, false);
    this.#stderrEnded = forwardLines(stderr, (line) => {
      this.#errorLine.add(withoutHome(line, system));
      onStderr?.(line);
    });
    if (!onStderr) stderr.on("data", (chunk: Buffer) => system.stderr.write(chunk));
    this.exited = new Promise((resolve) => {
      child.on("exit", (status, signal) => resolve(signal ?? `status ${status}`));
      // On Windows, a missing program is found out only when the shell that was to run it ends.
      child.on("error", () => resolve("there is no such program"));
    });
    stdout.on("data", (chunk: Buffer) => {
      this.#printed.bytes += chunk.length;
      if (this.#printed.bytes <= MAX_BYTES_A_TURN) return;
      this.#flood ??= "without end";
      stdout.pause();
    });
    // Writing fails if the program has exited. `read` reports that, when no answer comes.
    stdin.on("error", () => {});
  }

  /** Whether it has closed its output, with no line left to read. */
  get isExhausted(): boolean {
    return this.#answers.isExhausted;
  }

  send(lines: readonly string[]): void {
    this.#printed = { bytes: 0, blankLines: 0 };
    this.#wake();
    const ending = this.#protocol.endsLinesAsPlatform && this.#host.system.platform === "win32" ? "\r\n" : "\n";
    this.#child.stdin?.write(lines.join(ending) + ending);
  }

  /** Suspends it until it is next sent anything, if its host wants that. */
  rest(): void {
    if (!this.#host.suspends) return;
    this.#suspension ??= setTimeout(() => {
      this.#isSuspended = true;
      setSuspended(this.#child, this.#host.system, true);
    }, SUSPEND_AFTER_MS);
  }

  #wake(): void {
    clearTimeout(this.#suspension);
    if (this.#isSuspended) setSuspended(this.#child, this.#host.system, false);
    this.#suspension = undefined;
    this.#isSuspended = false;
  }

  /** The next line that it has printed already, skipping blank ones and those that the protocol ignores. */
  take(): string | undefined {
    for (let line = this.#answers.take(); line !== undefined && !this.#flood; line = this.#answers.take()) {
      // This also removes a byte-order mark.
      const text = line.trim();
      if (text !== "" && !this.#protocol.ignored?.test(text)) {
        this.#errorLine = new ErrorLine();
        return text;
      }
      if (text !== "") this.#host.onMessage?.(text);
      else if (++this.#printed.blankLines > MAX_BLANK_LINES) this.#flood = "only blank lines";
    }
    return undefined;
  }

  /** Waits for `take` to give a line. It gives `undefined` once `msLeft` runs out, or no answer can come. */
  async next(msLeft: () => number): Promise<string | undefined> {
    for (;;) {
      const line = this.take();
      if (line !== undefined || this.#answers.hasEnded || this.#flood) return line;
      if (msLeft() <= 0) break;
      await within(msLeft(), this.#answers.changed());
    }
    // If this process was held up, an answer that came in time may still be in the pipe.
    await setImmediate();
    return this.take();
  }

  /** Why no answer can come; `undefined` if one still may. */
  async failure(): Promise<BotFault | undefined> {
    if (this.#flood) {
      return new BotFault("bad_answer", `The bot prints ${this.#flood}. It must print one move for each turn.`);
    }
    if (!this.#answers.hasEnded) return undefined;
    const [ending = "it closed its output"] = await Promise.all([
      within(EXIT_GRACE_MS, this.exited),
      within(EXIT_GRACE_MS, this.#stderrEnded),
    ]);
    const error = this.#errorLine.text;
    const cause = error ? `It printed "${error}".` : "It must loop, answering every turn that it reads.";
    const advice = /\/dev\/(?:std|fd\/)/.test(cause) ? ` ${SOCKET_ADVICE}` : "";
    const message = `The bot ended without answering (${ending}). ${cause}${advice}`;
    // Others read what is kept with a game, so stderr that only passes through is left out of it.
    return new BotFault("crashed", message, (this.#host.onStderr && error) ?? "");
  }

  /** Tells it to end, gives it a moment to, and kills what is left. */
  async stop(): Promise<void> {
    const { isOneGame, lastLine } = this.#protocol;
    // A program for one game expects no end to its input, and would spin or print an error.
    if (!isOneGame) {
      if (lastLine) this.send([lastLine]);
      this.#wake();
      this.#child.stdin?.end();
      await within(EXIT_GRACE_MS, Promise.all([this.exited, this.#stderrEnded]));
    }
    this.kill();
  }

  kill(): void {
    killChild(this.#child, this.#host.system);
    // Unread output would keep its pipe open.
    void this.exited.then(() => this.#child.stdout?.destroy());
  }
}

async function forwardLines(stream: Readable, onLine: (line: string) => void): Promise<void> {
  const reader = new LineReader(stream, false);
  for (let line = await reader.next(); line !== undefined; line = await reader.next()) onLine(line);
}

/** An error is kept with the game, where others read it, and the home folder's path would show them the login name. */
function withoutHome(line: string, { env }: System): string {
  const home = env.USERPROFILE ?? env.HOME ?? "";
  return home.length > 1 ? line.replaceAll(home, "~") : line;
}

/** Such as `TypeError: x` or `Main.java:5: error: ';' expected`. Source code and stack frames are indented. */
const NAMES_AN_ERROR = /^(?!\s).*(?:error|exception)(?: \[\w+\])?:|^Exception in thread /i;
const JAVA_THREAD = /^Exception in thread "[^"]*" /;

/** Picks the line of a program's stderr that best says why it crashed: the first that names an error, or else the last. */
export class ErrorLine {
  #firstError: string | undefined;
  #last: string | undefined;

  get text(): string | undefined {
    return (this.#firstError ?? this.#last)?.replace(JAVA_THREAD, "").replaceAll("\t", " ").trim();
  }

  add(line: string): void {
    if (line.trim() !== "") this.#last = line;
    if (this.#firstError === undefined && NAMES_AN_ERROR.test(line)) this.#firstError = line;
  }
}
