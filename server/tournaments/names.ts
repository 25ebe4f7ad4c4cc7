import { nameSchema } from "@tictactoe/shared/protocol";
import { comparableName } from "@tictactoe/shared/text";

/** A name that looks like none of those taken: the wanted one, or else that with a number, shortened to fit. */
export function distinctName(wanted: string, taken: readonly string[]): string {
  const keys = new Set(taken.map(comparableName));
  let name = wanted;
  for (let number = 2; keys.has(comparableName(name)); number++) name = numbered(wanted, number);
  return name;
}

function numbered(name: string, number: number): string {
  for (let kept = name; kept; kept = withoutLastGrapheme(kept)) {
    const candidate = `${kept.trimEnd()} ${number}`;
    if (nameSchema.safeParse(candidate).success) return candidate;
  }
  return String(number);
}

function withoutLastGrapheme(text: string): string {
  return text.slice(0, new Intl.Segmenter().segment(text).containing(text.length - 1)?.index ?? 0);
}
