// Which key a character or an escape sequence stands for.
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
const NUMBERED = table({ 1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end" });
const WHEEL = table({ 64: "up", 65: "down" });

/** The keypad, in the order of kitty's codes for it. */
const KITTY_KEYPAD =
  "0 1 2 3 4 5 6 7 8 9 . / * - + enter = , left right up down pageup pagedown home end insert delete";
const KITTY_KEYPAD_START = 57399;
/** In application mode, a keypad key is `ESC O` and its own character plus this. */
const KEYPAD_OFFSET = 64;
const LAST_CODE_POINT = 0x10ffff;

// The bits of a modifier parameter, once 1 is taken from it.
const SHIFT = 1;
const CTRL = 4;
const ALT_OR_META = 2 | 8 | 16 | 32;
const RELEASE_EVENT = "3";

/** The key that a character stands for; `undefined` for a control character that is no key here. */
export function keyOfCharacter(char: string): string | undefined {
  return NAMED.get(char) ?? (/[\p{Cc}\p{Cs}]/u.test(char) ? undefined : char);
}

/** What an escape sequence, given without its ESC, stands for; `undefined` for any that is not used here. */
export function readSequence(sequence: string): TerminalInput | undefined {
  const [, button, x, y] = /^\[<(\d+);(\d+);(\d+)M$/.exec(sequence) ?? [];
  if (button === "0") return { type: "click", x: Number(x) - 1, y: Number(y) - 1 };
  const key = button ? WHEEL.get(button) : keyOfSequence(sequence);
  return key ? { type: "key", key } : undefined;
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

function keyOfSequence(sequence: string): string | undefined {
  if (/^O[IMXj-y]$/.test(sequence)) return keyOfCharacter(String.fromCharCode(sequence.charCodeAt(1) - KEYPAD_OFFSET));
  // rxvt's arrows with Shift or Ctrl.
  if (/^[[O][a-d]$/.test(sequence)) return LETTERED.get(sequence.slice(1).toUpperCase());

  // Old terminals put the modifier straight after the O.
  const standard = sequence.replace(/^O(\d+)(?=\D$)/, "O1;$1");
  const [, parameters, final = ""] = /^[[O]([\d:;]*)(\D)$/.exec(standard) ?? [];
  const [first = [], second = [], third = []] = parameters?.split(";").map((each) => each.split(":")) ?? [];
  const [number = "", shifted] = first;
  const modifiers = Number(second[0] || 1) - 1;
  if (modifiers & ALT_OR_META || second[1] === RELEASE_EVENT) return undefined;

  if (final === "u") return keyOfCode(Number(shifted || number), modifiers);
  // xterm's modifyOtherKeys.
  if (final === "~" && number === "27") return keyOfCode(Number(third[0]), modifiers);
  // rxvt ends with $, ^ or @ when Shift, Ctrl or both are held.
  if (/[~$^@]/.test(final)) return NUMBERED.get(number);
  return number === "" || number === "1" ? LETTERED.get(final) : undefined;
}

/** The key that a terminal reports by its Unicode code point. */
function keyOfCode(code: number, modifiers: number): string | undefined {
  if (!(code <= LAST_CODE_POINT)) return undefined;
  const char = String.fromCodePoint(code);
  if (/\p{Co}/u.test(char)) return KITTY_KEYPAD.split(" ")[code - KITTY_KEYPAD_START];
  if (NAMED.has(char)) return NAMED.get(char);
  if (modifiers & CTRL) return /[a-z[]/i.test(char) ? NAMED.get(String.fromCharCode(code % 32)) : undefined;
  return keyOfCharacter(modifiers & SHIFT ? char.toUpperCase() : char);
}
