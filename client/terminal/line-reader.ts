import type { Readable } from "node:stream";
import { TextDecoder } from "node:util";

/** Longer lines are truncated. They cannot be moves, and their start is enough for an error message. */
const MAX_LINE_LENGTH = 1000;
/** The stream is paused while this many lines are waiting. */
const MAX_QUEUED_LINES = 1000;

/** Splits a stream into lines, and queues them until they are taken. */
export class LineReader {
  /** Set once the stream has ended. Lines may still be queued. */
  hasEnded = false;
  readonly #stream: Readable;
  readonly #lines: string[] = [];
  #decoder: TextDecoder | undefined;
  #partial = "";
  #afterReturn = false;
  #wake: () => void = () => {};

  constructor(
    stream: Readable,
    /** Whether a person is typing at a terminal, which echoes each line. */
    readonly isTyped: boolean,
  ) {
    this.#stream = stream;
    stream.on("data", (chunk: Buffer) => this.#read(chunk));
    stream.on("end", () => this.#end());
    stream.on("error", () => this.#end());
  }

  /** Whether every line has been taken, and no more will come. */
  get isExhausted(): boolean {
    return this.hasEnded && this.#lines.length === 0;
  }

  /** Takes the first waiting line, or the first that matches. */
  take(matches: (line: string, index: number) => boolean = () => true): string | undefined {
    const index = this.#lines.findIndex(matches);
    if (this.#lines.length < MAX_QUEUED_LINES) this.#stream.resume();
    return index < 0 ? undefined : this.#lines.splice(index, 1)[0];
  }

  /** Waits for the next line; `undefined` at the end of input. */
  async next(): Promise<string | undefined> {
    while (this.#lines.length === 0 && !this.hasEnded) await this.changed();
    return this.take();
  }

  /** Resolves on the next input, or on `interrupt`. */
  changed(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  /** Makes a pending `changed` resolve, because something other than input needs attention. */
  interrupt(): void {
    this.#wake();
  }

  #read(chunk: Buffer): void {
    this.#decoder ??= new TextDecoder(encodingOf(chunk));
    const text = this.#decoder.decode(chunk, { stream: true });
    // A CRLF may be split between two chunks.
    const parts = (this.#partial + (this.#afterReturn ? text.replace(/^\n/, "") : text)).split(/\r\n|\r|\n/);
    this.#afterReturn = text.endsWith("\r");
    this.#partial = (parts.pop() ?? "").slice(0, MAX_LINE_LENGTH);
    for (const line of parts) this.#lines.push(line.slice(0, MAX_LINE_LENGTH));
    if (this.#lines.length >= MAX_QUEUED_LINES) this.#stream.pause();
    this.#wake();
  }

  #end(): void {
    if (this.#partial !== "") this.#lines.push(this.#partial);
    this.#partial = "";
    this.hasEnded = true;
    this.#wake();
  }
}

/** Windows tools save UTF-16, with or without a mark. `encoding-sniffer` needs one, and would hold back a lone Enter. */
function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? "utf-16be" : "utf-8";
}
