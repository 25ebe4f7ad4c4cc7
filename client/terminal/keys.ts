// Turns what a terminal sends into keys, clicks and pastes.

import { stripVTControlCharacters } from "node:util";
import { asciiDigit } from "@tictactoe/shared/text";

/**
 * A key by name (`up`, `enter`, `ctrl-c`) or as its one character; a click, counting from 0; or pasted text.
 * A name and an Enter that arrive together are one paste that ends with `\n`, so a prompt should submit such a paste.
 */
export type TerminalInput =
  { type: "key"; key: string } | { type: "click"; x: number; y: number } | { type: "paste"; text: string };

const table = (entries: Record<string, string>): Map<string, string> => new Map(Object.entries(entries));

const NAMED = table({
  "\r": "enter",
  "\n": "enter",
  "\t": "tab",
  "\x1b": "escape",
  "\x7f": "backspace",
  "\b": "backspace",
  "\x03": "ctrl-c",
  "\x04": "ctrl-d",
  "\x0c": "ctrl-l",
  "\x15": "ctrl-u",
  "\x1a": "ctrl-z",
});
/** Keys by the letter that ends their sequence. */
const LETTERED = table({ A: "up", B: "down", C: "right", D: "left", H: "home", F: "end" });
/** Keys by the number in `ESC [ 5 ~`. Home and End are 1 and 4 in tmux and on the Linux console, and 7 and 8 in rxvt. */
const NUMBERED = table({ 1: "home", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end" });
const WHEEL = table({ 64: "up", 65: "down" });
/** In application mode, a keypad key is `ESC O` and its own character plus this. */
const KEYPAD_OFFSET = 64;
/** The bits of a modifier parameter, once 1 is taken from it. */
const ALT_OR_META = 2 | 8 | 16 | 32;

/** The key that a character stands for; `undefined` for a control character that is no key here. */
function keyOfCharacter(char: string): string | undefined {
  return NAMED.get(char) ?? (/[\p{Cc}\p{Cs}]/u.test(char) ? undefined : char);
}

/** What an escape sequence, given without its ESC, stands for; nothing for any that is not used here. */
function readSequence(sequence: string): TerminalInput[] {
  const [, button, x, y] = /^\[<(\d+);(\d+);(\d+)M$/.exec(sequence) ?? [];
  if (button === "0") return [{ type: "click", x: Number(x) - 1, y: Number(y) - 1 }];
  const key = button ? WHEEL.get(button) : keyOfSequence(sequence);
  return key ? [{ type: "key", key }] : [];
}

/**
 * A key as a plain keyboard would send it: `５` and `٥` are `5`, `ｑ` is `q`, and the ideographic space is a space.
 * It is not for text, such as a name, which keeps its own characters.
 */
export function plainKey(key: string): string {
  if (/^[\u3000\uff01-\uff5e]$/.test(key)) return key.normalize("NFKC");
  if (/^\p{Nd}$/u.test(key)) return asciiDigit(key);
  return key === "؟" ? "?" : key;
}

/** The screen never asks for an extended keyboard protocol, such as kitty's, so only the classic forms are read. */
function keyOfSequence(sequence: string): string | undefined {
  if (/^O[IMXj-y]$/.test(sequence)) return keyOfCharacter(String.fromCharCode(sequence.charCodeAt(1) - KEYPAD_OFFSET));
  const [, number = "", modifier = "1", final = ""] = /^[[O](\d*)(?:;(\d+))?(\D)$/.exec(sequence) ?? [];
  if ((Number(modifier) - 1) & ALT_OR_META) return undefined;
  return final === "~" ? NUMBERED.get(number) : LETTERED.get(final);
}

const ESC = "\x1b";
const CTRL_C = "\x03";
const PASTE_START = `${ESC}[200~`;
const PASTE_END = `${ESC}[201~`;

/** The rest of a longer paste is dropped. */
const MAX_LENGTH = 4096;
/** An unmarked paste that is this long may have been cut into chunks, so what follows at once is part of it. */
const LONG_BURST = 256;

// How long to wait for more: after what may be a whole key (Escape, Alt-[), inside a sequence, and inside a paste.
const KEY_MS = 40;
const SEQUENCE_MS = 500;
const PASTE_MS = 2000;

/** Characters that can be part of a text. */
const TEXT = /^[\P{Cc}\t\r\n]+/u;

/**
 * What may follow an ESC, or two if Alt is held: the start of each kind of sequence, and its end.
 * The first that fits is taken.
 */
const KINDS = [
  // An old-style mouse report.
  [String.raw`\[M(?:.{2}|.?$)`, "."],
  // A function key of the Linux console.
  [String.raw`\[\[`, "[A-E]"],
  // A key of rxvt with Shift.
  [String.raw`\[\d+(?=\$)`, "."],
  // Any other CSI, and an SS3.
  [String.raw`\[[0-?]*[ -/]*`, "[@-~]"],
  [String.raw`O[\d;]*`, "[ @-~]"],
  // A reply such as OSC or DCS.
  [String.raw`[\]P_^X]\P{Cc}*(?:${ESC}$)?`, `\x07|${ESC}\\\\`],
  // Alt with a character.
  ["", `[^${CTRL_C}${ESC}]`],
].map(([start, end]) => new RegExp(`^${ESC}{1,2}${start}(?<end>${end})?`, "su"));

/**
 * Turns what a terminal sends into keys, clicks and pastes, however it is cut into chunks.
 * (`node:readline` would take a mouse report for a run of single keys.)
 */
export class InputDecoder {
  /** The start of a sequence or a bracketed paste whose end has not arrived. */
  #rest = "";
  #isInLongBurst = false;

  /** How long to wait for more input before calling `flush`; `undefined` if nothing is unfinished. */
  get waitMs(): number | undefined {
    if (this.#rest.startsWith(PASTE_START)) return PASTE_MS;
    if (this.#rest.length > 2) return SEQUENCE_MS;
    return this.#rest !== "" || this.#isInLongBurst ? KEY_MS : undefined;
  }

  /** The inputs that a chunk completes. */
  read(chunk: string): TerminalInput[] {
    // A Ctrl-C that comes by itself was pressed, not pasted. It must work even if a paste never ends.
    if (chunk === CTRL_C) {
      this.flush();
      return keysOf(chunk);
    }
    const inputs: TerminalInput[] = [];
    this.#rest += chunk;
    for (let before = Infinity; this.#rest !== "" && this.#rest.length < before; ) {
      before = this.#rest.length;
      inputs.push(...this.#next());
    }
    // Of something endless only the start is kept, and what may be the start of its end.
    if (this.#rest.length > 3 * MAX_LENGTH)
      this.#rest = this.#rest.slice(0, 2 * MAX_LENGTH) + this.#rest.slice(-PASTE_END.length);
    return inputs;
  }

  /** Ends what is unfinished, since nothing more is coming: a lone ESC is the Escape key, and a paste is over. */
  flush(): TerminalInput[] {
    const rest = this.#take(Infinity);
    this.#isInLongBurst = false;
    if (!rest.startsWith(PASTE_START)) return rest === ESC ? keysOf(ESC) : [];
    return rest.endsWith(CTRL_C) ? keysOf(CTRL_C) : pasteOf(rest.slice(PASTE_START.length));
  }

  /** Decodes the start of `#rest`, and takes it off unless it is unfinished. */
  #next(): TerminalInput[] {
    if (this.#rest.startsWith(PASTE_START)) return this.#readPaste();
    if (this.#rest.startsWith(ESC)) return this.#readEscaped();
    const text = TEXT.exec(this.#rest)?.[0];
    if (!text) return keysOf(this.#take(1));
    const burst = withNewlines(this.#take(text.length));
    if (this.#isInLongBurst) return [];
    const { keys, pasted } = burst.length < LONG_BURST ? splitBurst(burst) : { keys: "", pasted: burst };
    this.#isInLongBurst = pasted.length >= LONG_BURST;
    return [...keysOf(keys), ...pasteOf(pasted)];
  }

  #readPaste(): TerminalInput[] {
    const end = this.#rest.indexOf(PASTE_END);
    return end < 0 ? [] : pasteOf(this.#take(end + PASTE_END.length).slice(PASTE_START.length, end));
  }

  /** A sequence with Alt, or one that broke off, is taken and stands for nothing. */
  #readEscaped(): TerminalInput[] {
    const found = KINDS.find((kind) => kind.test(this.#rest))?.exec(this.#rest);
    if (!found || (!found.groups?.end && found[0] === this.#rest)) return [];
    // After a stray ESC, a paste is still a paste.
    const sent = this.#take(found[0] === ESC + PASTE_START ? 1 : found[0].length);
    return readSequence(sent.slice(1));
  }

  #take(length: number): string {
    const taken = this.#rest.slice(0, length);
    this.#rest = this.#rest.slice(length);
    return taken;
  }
}

function keysOf(text: string): TerminalInput[] {
  return Array.from(text, keyOfCharacter).flatMap((key) => (key ? [{ type: "key", key }] : []));
}

/** A paste's text holds no control characters but tabs and `\n`. */
function pasteOf(raw: string): TerminalInput[] {
  const text = withNewlines(stripVTControlCharacters(raw.slice(0, MAX_LENGTH))).replace(/[^\P{Cc}\t\n]/gu, "");
  return text === "" ? [] : [{ type: "paste", text }];
}

function withNewlines(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Signs that characters which came together are text. */
const SIGNS_OF_TEXT = [
  // A character other than the keys that people press in runs: those of a game, a menu and a replay.
  /[^1-9hjklmnpqruy? \t\n]/i,
  // A word made of keys, such as "hurry": three different letters in a run that holds a u, their only vowel.
  /(?<![a-z])(?=[a-z]*u)([a-z])\1*(?!\1)([a-z])(?:\1|\2)*(?!\1|\2)[a-z]/,
  // Capitals, as in a room's code. No key needs Shift.
  /[A-Z]\w\w|\w[A-Z]\w|\w\w[A-Z]/,
  // Numbers with spaces between them.
  /\d +\d/,
];

/** Keys that go down a menu and open a prompt, followed by one word to answer it. */
const KEYS_BEFORE_ANSWER = /^(?:[hjkl\t]*\n)+(?=\S+\n?$)/;

/** A cell typed quickly, such as `b2`. */
const COORDINATE = /^[a-t]\d{1,2}\n?$/i;

/**
 * Divides characters that came together into keys, and the pasted text that follows them. Either may be empty.
 * This is for a terminal that does not mark pastes.
 */
function splitBurst(burst: string): { keys: string; pasted: string } {
  const plain = Array.from(burst, plainKey).join("");
  const isText = [...plain.replace(/\s/g, "")].length > 1 && SIGNS_OF_TEXT.some((sign) => sign.test(plain));
  if (!isText || COORDINATE.test(plain)) return { keys: burst, pasted: "" };
  const keys = KEYS_BEFORE_ANSWER.exec(burst)?.[0] ?? "";
  return { keys, pasted: burst.slice(keys.length) };
}
