import { nameRuleBrokenBy } from "@tictactoe/shared/protocol";

/** What is wrong with a name, as a sentence; `undefined` if it will do. `taken` is a name that it must not be. */
export function nameProblem(text: string, taken?: string): string | undefined {
  const name = text.trim();
  const rule = nameRuleBrokenBy(name);
  if (rule) return `A name ${rule}.`;
  return name.normalize() === taken?.normalize() ? "That name has the first seat. Choose another." : undefined;
}

/** A name for a second player on the same device, which differs from the first player's. */
export function suggestName(own: string): string {
  return own === "Player 2" ? "Player 1" : "Player 2";
}
