import { InputDecoder, type TerminalInput } from "./keys.js";
import { wantsColour } from "./output.js";
import type { System } from "./system.js";

/** The start of a control sequence. */
export const CSI = "\x1b[";
// The alternate screen, no cursor, no wrapping at the right edge, and pastes marked as such.
const ENTER = `${CSI}?1049h${CSI}?25l${CSI}?7l${CSI}?2004h`;
const LEAVE = `${CSI}m${CSI}?2004l${CSI}?7h${CSI}?25h${CSI}?1049l`;
const MOUSE_ON = `${CSI}?1000h${CSI}?1006h`;
const MOUSE_OFF = `${CSI}?1006l${CSI}?1000l`;

/** The window, and what it can show. */
export interface Display {
  readonly width: number;
  readonly height: number;
  readonly unicode: boolean;
  readonly colours: 0 | 16 | 256;
}

/** What a `RawTerminal` reports while it is open. */
interface TerminalListener {
  input(input: TerminalInput): void;
  resize(): void;
}

/** A terminal in raw mode, on its alternate screen. `close` undoes all that `open` does, and it can be opened again. */
export class RawTerminal {
  readonly #system: System;
  readonly #listener: TerminalListener;
  #isOpen = false;
  #hasMouse = false;
  #shown: readonly string[] = [];
  readonly #decoder = new InputDecoder();
  #flushTimer: NodeJS.Timeout | undefined;

  constructor(system: System, listener: TerminalListener) {
    this.#system = system;
    this.#listener = listener;
  }

  get display(): Display {
    const { stdout, env, platform } = this.#system;
    const has256 = /256color|direct|kitty|ghostty|alacritty/.test(env.TERM ?? "") || env.COLORTERM;
    return {
      width: stdout.columns || 80,
      height: stdout.rows || 24,
      unicode: platform === "win32" || /utf-?8/i.test(env.LC_ALL || env.LC_CTYPE || env.LANG || ""),
      colours: wantsColour(this.#system) ? (has256 ? 256 : 16) : 0,
    };
  }

  /** Takes over the terminal. */
  open(): void {
    if (this.#isOpen) return;
    const { stdin, stdout } = this.#system;
    stdin.setRawMode(true);
    this.#isOpen = true;
    stdin.setEncoding("utf8").on("data", this.#onData).resume();
    stdout.on("resize", this.#onResize).write(ENTER);
  }

  /** Puts the terminal back as it was found. */
  close(): void {
    if (!this.#isOpen) return;
    const { stdin, stdout } = this.#system;
    this.#isOpen = false;
    this.#hasMouse = false;
    this.#decoder.flush();
    clearTimeout(this.#flushTimer);
    stdout.off("resize", this.#onResize).write(MOUSE_OFF + LEAVE);
    stdin.off("data", this.#onData).setRawMode(false);
    stdin.pause();
  }

  /** Sends text and control sequences, if the terminal is open. */
  write(text: string): void {
    if (this.#isOpen && text !== "") this.#system.stdout.write(text);
  }

  /** Shows a frame. Only rows that changed are sent, so nothing flickers. */
  show(rows: readonly string[]): void {
    const changes = rows.map((row, y) => (row === this.#shown[y] ? "" : `${CSI}${y + 1};1H${row}`)).join("");
    this.#shown = rows;
    // A terminal that knows synchronised output shows the whole frame at once.
    this.write(changes && `${CSI}?2026h${changes}${CSI}?2026l`);
  }

  /** Has the next frame sent whole. */
  forgetFrame(): void {
    this.#shown = [];
  }

  /** Turns reports of clicks on or off. While they are on, the mouse cannot select text. */
  reportClicks(isWanted: boolean): void {
    if (!this.#isOpen || isWanted === this.#hasMouse) return;
    this.#hasMouse = isWanted;
    this.write(isWanted ? MOUSE_ON : MOUSE_OFF);
  }

  readonly #onData = (text: string): void => this.#report(this.#decoder.read(text));
  readonly #onResize = (): void => this.#listener.resize();

  #report(inputs: TerminalInput[]): void {
    clearTimeout(this.#flushTimer);
    const { waitMs } = this.#decoder;
    if (waitMs !== undefined) this.#flushTimer = setTimeout(() => this.#report(this.#decoder.flush()), waitMs);
    for (const input of inputs) if (this.#isOpen) this.#listener.input(input);
  }
}
