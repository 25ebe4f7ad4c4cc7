/** A source of numbers from 0 up to 1, like `Math.random`. */
export type Random = () => number;

/** One of the choices, each as likely as the next. */
export function pick<Choice>(choices: readonly Choice[], random: Random): Choice {
  const choice = choices[Math.floor(random() * choices.length)];
  if (choice === undefined) throw new RangeError("There is nothing to choose from.");
  return choice;
}
