import { nameSchema } from "@tictactoe/shared/protocol";

/** What is wrong with a name, as a sentence; `undefined` if it will do. `taken` is a name that it must not be. */
export function nameProblem(text: string, taken?: string): string | undefined {
  const name = nameSchema.safeParse(text);
  if (!name.success) return `A name ${name.error.issues[0]?.message}.`;
  return name.data.normalize() === taken?.normalize() ? "That name has the first seat. Choose another." : undefined;
}

/** A name for a second player on the same device, which differs from the first player's. */
export function suggestName(own: string): string {
  return own === "Player 2" ? "Player 1" : "Player 2";
}
