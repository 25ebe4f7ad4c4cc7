/** A key by name (`up`, `enter`, `ctrl-c`) or as its one character; a click, counting from 0; or pasted text. */
export type TerminalInput =
  { type: "key"; key: string } | { type: "click"; x: number; y: number } | { type: "paste"; text: string };

const ESC = "\x1b";
const NAMED = new Map(
  Object.entries({
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x03": "ctrl-c",
    "\x04": "ctrl-d",
    "\x0c": "ctrl-l",
    "\x15": "ctrl-u",
    "\x1a": "ctrl-z",
  }),
);
/** Keys by the last character of their escape sequence. */
const FINALS = new Map(Object.entries({ A: "up", B: "down", C: "right", D: "left", H: "home", F: "end" }));
const MOUSE = /^\[<(\d+);(\d+);(\d+)M$/;
const WHEEL = new Map(Object.entries({ 64: "up", 65: "down" }));

// Both match what follows an ESC.
const SEQUENCE = /^(?:\[M.{3}|\[(?!M)[0-?]*[ -/]*[@-~]|O[A-Za-z])/s;
const UNFINISHED = /^(?:\[M.{0,2}|\[[0-?]*|O)?$/s;

/**
 * Splits what a terminal sent into inputs. `rest` is the start of an escape sequence, to be tried again with
 * what comes next. With `isFinal` nothing more is coming, so a lone ESC is the Escape key.
 * (`node:readline` would take a mouse report for a run of single keys.)
 */
export function decodeInput(text: string, isFinal = false): { inputs: TerminalInput[]; rest: string } {
  const inputs: TerminalInput[] = [];
  let rest = text.replaceAll("\r\n", "\r");
  while (rest !== "") {
    const [char = ""] = rest;
    const after = rest.slice(char.length);
    if (char === ESC && UNFINISHED.test(after) && !isFinal) break;
    const sequence = char === ESC ? (SEQUENCE.exec(after) ?? UNFINISHED.exec(after))?.[0] : undefined;
    const input = sequence ? readSequence(sequence) : readCharacter(char);
    if (input) inputs.push(input);
    rest = after.slice(sequence?.length);
  }
  return { inputs, rest };
}

function readCharacter(char: string): TerminalInput | undefined {
  const key = char === ESC ? "escape" : (NAMED.get(char) ?? (/\p{Cc}/u.test(char) ? undefined : char));
  return key ? { type: "key", key } : undefined;
}

function readSequence(sequence: string): TerminalInput | undefined {
  const [, button, x, y] = MOUSE.exec(sequence) ?? [];
  if (button === "0") return { type: "click", x: Number(x) - 1, y: Number(y) - 1 };
  if (sequence.startsWith("[M")) return undefined;
  const key = button ? WHEEL.get(button) : FINALS.get(sequence.slice(-1));
  return key ? { type: "key", key } : undefined;
}
