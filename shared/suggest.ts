import { distance } from "fastest-levenshtein";

const MOST_EDITS = 3;
/** A word is not close if this share of its letters would have to change. */
const TOO_DIFFERENT = 0.6;

/** The known word that a mistyped one is closest to, if any is close. */
export function closestWord(typed: string, known: readonly string[]): string | undefined {
  if (!/^\p{L}{2,30}$/u.test(typed)) return undefined;
  const [closest] = known
    .map((word) => ({ word, edits: editsBetween(typed.toLowerCase(), word) }))
    .filter(({ word, edits }) => edits <= MOST_EDITS && edits / Math.max(word.length, typed.length) < TOO_DIFFERENT)
    .sort((a, b) => a.edits - b.edits);
  return closest?.word;
}

/** The right letters in the wrong order, as in `hnit`, count as one edit. */
function editsBetween(typed: string, word: string): number {
  const sorted = (text: string): string => [...text].sort().join("");
  return typed !== word && sorted(typed) === sorted(word) ? 1 : distance(typed, word);
}

/** Such as ` Did you mean hint?`, to follow a refusal; empty if no known word is close, or the word is known. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const word = closestWord(typed, known);
  return word && word !== typed ? ` Did you mean ${word}?` : "";
}

/** The setting that a wrong name is closest to, whatever its case and punctuation, and with or without a first `no`. */
export function closestName(typed: string, known: readonly string[]): string | undefined {
  const lettersOf = (name: string): string => name.toLowerCase().replace(/^(no|disable|enable)|[^a-z]/g, "");
  const isNegative = (name: string): boolean => /^(no|disable)/i.test(name);
  const word = closestWord(lettersOf(typed), known.map(lettersOf));
  const names = known.filter((name) => lettersOf(name) === word);
  return names.find((name) => isNegative(name) === isNegative(typed)) ?? names[0];
}
