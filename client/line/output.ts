import type { Writable } from "node:stream";
import { plainText } from "@tictactoe/shared/text";

/** Text that is only ever appended to. It knows when a prompt has left its line open. */
export class Output {
  readonly #stream: Writable;
  #openPrompt: string | undefined;

  constructor(stream: Writable) {
    this.#stream = stream;
  }

  /** Prints whole lines. */
  say(...lines: string[]): void {
    this.#stream.write(`${this.#openPrompt === undefined ? "" : "\n"}${lines.map((line) => `${line}\n`).join("")}`);
    this.#openPrompt = undefined;
  }

  /** Shows a prompt, unless it is the one showing. */
  prompt(text: string): void {
    if (this.#openPrompt === text) return;
    this.say();
    this.#stream.write(`${text} `);
    this.#openPrompt = text;
  }

  /** Closes the prompt's line. A piped answer is echoed, so that the transcript reads like a typed one. */
  answered(line: string, isTyped: boolean): void {
    this.#openPrompt = undefined;
    if (!isTyped) this.say(plainText(line.replaceAll("\t", " ").trim().slice(0, 80)));
  }
}
