import type { Writable } from "node:stream";
import { styleText } from "node:util";
import { plainText } from "@tictactoe/shared/text";
import type { System } from "./system.js";

/** With this many bytes unread, a stream's reader is taken to have stalled. */
const MAX_UNREAD_BYTES = 1024 * 1024;

/** Characters that JSON leaves unescaped, but that a terminal might act on. */
const UNSAFE_IN_JSON = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Wraps text in the escape codes of a style, or returns it unchanged where colour is not wanted. */
export type Colourise = (style: Parameters<typeof styleText>[0], text: string) => string;

/** Whether to use colour on stdout: on a terminal, unless `NO_COLOR` is set. */
export function wantsColour({ stdout, env }: System): boolean {
  return stdout.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb";
}

/** The `Colourise` that suits stdout. */
export function colouriser(system: System): Colourise {
  return (style, text) => (wantsColour(system) ? styleText(style, text, { validateStream: false }) : text);
}

/** A value as one line of JSON that is safe to print. */
export function jsonLine(value: unknown): string {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value).replace(UNSAFE_IN_JSON, escaped)}\n`;
}

/**
 * What a command prints outside the full screen. It only appends, and knows when a prompt has left its line open.
 * Node buffers without limit for a pipe that is not read, so code that may print for ever first waits for `whenReady`.
 */
export class Output {
  readonly colourise: Colourise;
  /** The character that rings the terminal's bell; empty if stdout is not a terminal. */
  readonly bell: string;
  /** Whether moves are only said, with no board drawn after them. */
  readonly isBrief: boolean;
  readonly #stdout: Writable;
  readonly #text: Writable;
  readonly #waiting = new Set<() => void>();
  #openPrompt: string | undefined;

  /** With `isJson`, stdout is kept for JSON and text goes to stderr. */
  constructor(system: System, isJson = false, isBrief = false) {
    this.isBrief = isBrief;
    this.colourise = colouriser(system);
    this.bell = system.stdout.isTTY ? "\x07" : "";
    this.#stdout = system.stdout;
    this.#text = isJson ? system.stderr : system.stdout;
  }

  /** Prints whole lines. */
  say(...lines: string[]): void {
    this.#text.write(`${this.#openPrompt === undefined ? "" : "\n"}${lines.map((line) => `${line}\n`).join("")}`);
    this.#openPrompt = undefined;
  }

  /** Prints a line, but leaves the prompt standing. A script might answer a repeated prompt twice. */
  interject(line: string): void {
    const prompt = this.#openPrompt;
    this.say(line);
    this.#openPrompt = prompt;
  }

  /** Prints a value on stdout, as one line of JSON. */
  json(value: unknown): void {
    this.#stdout.write(jsonLine(value));
  }

  /** Shows a prompt, unless it is the one showing. */
  prompt(text: string): void {
    if (this.#openPrompt === text) return;
    this.say();
    this.#text.write(`${text} `);
    this.#openPrompt = text;
  }

  /** Closes the prompt's line. A piped answer is echoed, so that the transcript reads like a typed one. */
  answered(line: string, isTyped: boolean): void {
    this.#openPrompt = undefined;
    if (!isTyped) this.say(plainText(line.replaceAll("\t", " ").trim().slice(0, 80)));
  }

  /** Calls back at once or, if the reader has stalled, when it has caught up. Callbacks keep their order. */
  whenReady(callback: () => void): void {
    const isFirst = this.#waiting.size === 0;
    this.#waiting.add(callback);
    if (isFirst) this.#callWaiting();
  }

  /** `whenReady` as a promise. */
  ready(): Promise<void> {
    return new Promise((resolve) => this.whenReady(resolve));
  }

  #callWaiting(): void {
    const stalled = [this.#stdout, this.#text].find((stream) => stream.writableLength >= MAX_UNREAD_BYTES);
    if (stalled) {
      stalled.once("drain", () => this.#callWaiting());
      return;
    }
    const callbacks = [...this.#waiting];
    this.#waiting.clear();
    for (const callback of callbacks) callback();
  }
}
