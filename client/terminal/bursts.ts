// Tells a paste from keys, where the terminal does not mark pastes: both arrive as several characters at once.
import { plainKey } from "./keys.js";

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

/** Divides characters that came together into keys, and the pasted text that follows them. Either may be empty. */
export function splitBurst(burst: string): { keys: string; pasted: string } {
  const plain = Array.from(burst, plainKey).join("");
  const isText = [...plain.replace(/\s/g, "")].length > 1 && SIGNS_OF_TEXT.some((sign) => sign.test(plain));
  if (!isText || COORDINATE.test(plain)) return { keys: burst, pasted: "" };
  const keys = KEYS_BEFORE_ANSWER.exec(burst)?.[0] ?? "";
  return { keys, pasted: burst.slice(keys.length) };
}
