import { wantsColour } from "../line/colour.js";
import { decodeInput, type Input } from "./keys.js";
import { type Abilities, Painter } from "./paint.js";
import type { Display, Line } from "./views/layout.js";

const CSI = "\x1b[";
// The alternate screen, no cursor, and no wrapping at the right edge.
const ENTER = `${CSI}?1049h${CSI}?25l${CSI}?7l`;
const LEAVE = `${CSI}m${CSI}?7h${CSI}?25h${CSI}?1049l`;
const MOUSE_ON = `${CSI}?1000h${CSI}?1006h`;
const MOUSE_OFF = `${CSI}?1006l${CSI}?1000l`;

/** How long a lone ESC waits to see whether it is the start of a sequence. */
const ESCAPE_MS = 40;

const { stdin, stdout, env } = process;

/** The real terminal. Everything that it changes, `release` changes back. */
export class Terminal {
  readonly #abilities = detectAbilities();
  readonly #painter = new Painter(this.#abilities);
  readonly #onInput: (input: Input) => void;
  readonly #onResize: () => void;
  #isHeld = false;
  #hasMouse = false;
  #unread = "";
  #escapeTimer: NodeJS.Timeout | undefined;

  constructor(onInput: (input: Input) => void, onResize: () => void) {
    this.#onInput = onInput;
    this.#onResize = onResize;
    stdin.setEncoding("utf8").on("data", (text: string) => this.#read(text, false));
    stdout.on("resize", () => this.repaint());
  }

  get display(): Display {
    return {
      width: stdout.columns || 80,
      height: stdout.rows || 24,
      unicode: this.#abilities.unicode,
      now: Date.now(),
    };
  }

  /** Takes over the terminal. */
  hold(): void {
    stdin.setRawMode(true).resume();
    this.#isHeld = true;
    stdout.write(ENTER);
    this.repaint();
  }

  /** Puts the terminal back as it was found. */
  release(): void {
    if (!this.#isHeld) return;
    this.#isHeld = false;
    this.#hasMouse = false;
    stdout.write(MOUSE_OFF + LEAVE);
    stdin.setRawMode(false).pause();
  }

  /** Releases the terminal and stops the job, as Ctrl-Z does outside raw mode. Returns when it is woken. */
  suspend(): void {
    if (process.platform === "win32") return;
    this.release();
    const listeners = process.listeners("SIGTSTP");
    process.removeAllListeners("SIGTSTP");
    // The whole process group: under `npm start` the shell is waiting for npm, not for this process.
    process.kill(0, "SIGTSTP");
    for (const listener of listeners) process.on("SIGTSTP", listener);
    // The window may have changed meanwhile, and the signal for that went to the shell.
    process.kill(process.pid, "SIGWINCH");
  }

  /** Has the next frame sent whole. */
  repaint(): void {
    this.#painter.reset();
    this.#onResize();
  }

  draw(lines: readonly Line[]): void {
    if (!this.#isHeld) return;
    // With nothing to click, the mouse is left to select text, such as a command to paste.
    const wantsMouse = lines.some((line) => line.some((each) => each.target));
    const mouse = wantsMouse === this.#hasMouse ? "" : wantsMouse ? MOUSE_ON : MOUSE_OFF;
    this.#hasMouse = wantsMouse;
    const text = mouse + this.#painter.paint(lines, this.display.width);
    if (text) stdout.write(text);
  }

  ring(): void {
    stdout.write("\x07");
  }

  #read(text: string, isFinal: boolean): void {
    clearTimeout(this.#escapeTimer);
    const { inputs, rest } = decodeInput(this.#unread + text, isFinal);
    this.#unread = rest;
    if (rest) this.#escapeTimer = setTimeout(() => this.#read("", true), ESCAPE_MS);
    for (const input of inputs) if (this.#isHeld) this.#onInput(input);
  }
}

function detectAbilities(): Abilities {
  const unicode = process.platform === "win32" || /utf-?8/i.test(env.LC_ALL || env.LC_CTYPE || env.LANG || "");
  if (!wantsColour()) return { unicode, colours: 0 };
  return {
    unicode,
    colours: /256color|direct|kitty|ghostty|alacritty/.test(env.TERM ?? "") || env.COLORTERM ? 256 : 16,
  };
}
