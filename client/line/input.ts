import type { Readable } from "node:stream";
import { TextDecoder } from "node:util";

/** A longer line is cut here. It is no move, and the start is enough to quote. */
const LONGEST_LINE = 1000;
const MOST_WAITING = 1000;

/** The lines that have been typed or piped, kept in order until each is due. */
export class Input {
  readonly #stream: Readable;
  readonly #lines: string[] = [];
  #decoder: TextDecoder | undefined;
  #partial = "";
  #afterReturn = false;
  #ended = false;
  #wake: () => void = () => {};

  constructor(
    stream: Readable,
    /** Whether a person is typing, whose terminal shows each line by itself. */
    readonly isTyped: boolean,
  ) {
    this.#stream = stream;
    stream.on("data", (chunk: Buffer) => this.#read(chunk));
    stream.on("end", () => this.#end());
    stream.on("error", () => this.#end());
  }

  /** This process's own input. */
  static standard(): Input {
    return new Input(process.stdin, process.stdin.isTTY === true);
  }

  /** Whether no more lines will come, so that nobody is left to call a halt. */
  get hasEnded(): boolean {
    return this.#ended;
  }

  /** Whether every line has been taken, and no more will come. */
  get isExhausted(): boolean {
    return this.#ended && this.#lines.length === 0;
  }

  /** Takes the first waiting line, or the first that matches. */
  take(matches: (line: string) => boolean = () => true): string | undefined {
    const index = this.#lines.findIndex(matches);
    if (this.#lines.length < MOST_WAITING) this.#stream.resume();
    return index < 0 ? undefined : this.#lines.splice(index, 1)[0];
  }

  /** Waits for the next line; `undefined` at the end of input. */
  async next(): Promise<string | undefined> {
    while (this.#lines.length === 0 && !this.#ended) await this.changed();
    return this.take();
  }

  /** Resolves on the next input, or on `interrupt`. */
  changed(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  /** Ends the wait for input, because something else has happened. */
  interrupt(): void {
    this.#wake();
  }

  #read(chunk: Buffer): void {
    this.#decoder ??= new TextDecoder(encodingOf(chunk));
    const text = this.#decoder.decode(chunk, { stream: true });
    // A CRLF may be split between two chunks.
    const parts = (this.#partial + (this.#afterReturn ? text.replace(/^\n/, "") : text)).split(/\r\n|\r|\n/);
    this.#afterReturn = text.endsWith("\r");
    this.#partial = (parts.pop() ?? "").slice(0, LONGEST_LINE);
    for (const line of parts) this.#lines.push(line.slice(0, LONGEST_LINE));
    if (this.#lines.length >= MOST_WAITING) this.#stream.pause();
    this.#wake();
  }

  #end(): void {
    if (this.#partial !== "") this.#lines.push(this.#partial);
    this.#partial = "";
    this.#ended = true;
    this.#wake();
  }
}

/** Windows tools save text as UTF-16, with or without a byte order mark. */
function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? "utf-16be" : "utf-8";
}
