import type { Standing } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { JSX } from "preact";

interface EntrantSelectProps {
  readonly label: string;
  /** The name of the choice that is no entrant. Its id is empty. */
  readonly none: string;
  readonly entrants: readonly Standing[];
  readonly chosen: string;
  onChoose(id: string): void;
}

/** One of the entrants, or none. They are listed by name, so that the list holds still as their ranks change. */
export function EntrantSelect({ label, none, entrants, chosen, onChoose }: EntrantSelectProps): JSX.Element {
  const byName = [...entrants].sort((a, b) => a.name.localeCompare(b.name));
  return (
    <select aria-label={label} value={chosen} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
      <option value="">{none}</option>
      {byName.map(({ id, name }) => (
        <option key={id} value={id}>
          {plainText(name)}
        </option>
      ))}
    </select>
  );
}
