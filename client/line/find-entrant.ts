// Finds the entrant that a typed name means.
import type { Standing, TournamentSnapshot } from "@tictactoe/shared/protocol";
import { comparableName, plainText, quote } from "@tictactoe/shared/text";

/** Ever looser ways to compare names: without case and spacing, and then without accents and punctuation too. */
const SPELLINGS = [
  comparableName,
  (name: string): string =>
    comparableName(name)
      .normalize("NFD")
      .replace(/[\u0300-\u036f\p{P}\s]/gu, ""),
];

/** The entrant whose name somebody has typed, or a sentence that says why there is none. Part of a name will not do. */
export function findEntrant({ code, standings }: TournamentSnapshot, typed: string): Standing | string {
  for (const spell of SPELLINGS) {
    const [found, ...others] = standings.filter(({ name }) => spell(name) === spell(typed));
    if (found && others.length === 0 && spell(typed) !== "") return found;
  }
  const near = standings.filter(({ name }) => SPELLINGS.some((spell) => spell(name).includes(spell(typed))));
  const names = (near.length > 0 ? near : standings).map(({ name }) => name).join(", ");
  const advice = near.length > 0 ? `Did you mean: ${names}?` : `Its entrants: ${names || "none"}.`;
  return plainText(`${code} has no entrant ${quote(typed)}. ${advice}`);
}
