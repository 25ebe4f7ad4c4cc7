import { Command, CommanderError } from "commander";

/** The known word that a mistyped one is closest to, if any is close. */
export function closestWord(typed: string, known: readonly string[]): string | undefined {
  if (!/^\p{L}{2,30}$/u.test(typed)) return undefined;
  // Commander offers its spelling suggestions only in the error for an unknown command.
  const speller = new Command()
    .helpCommand(false)
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  for (const word of new Set(known)) speller.command(word);
  try {
    return speller.parse([typed.toLowerCase()], { from: "user" }).args[0];
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return /Did you mean (?:one of )?([\w-]+)/.exec(error.message)?.[1];
  }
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
