import type { JSX } from "preact";

interface OptionsProps<Value> {
  readonly label: string;
  readonly values: readonly Value[];
  readonly chosen: Value;
  /** A sentence on the chosen value. */
  readonly about?: string;
  nameOf(value: Value): string;
  onChoose(value: Value): void;
}

/** One of a few values, as radio buttons in a row. */
export function Options<Value>({ label, values, chosen, about, nameOf, onChoose }: OptionsProps<Value>): JSX.Element {
  return (
    <div class="field" role="radiogroup" aria-label={label}>
      <span aria-hidden="true">{label}</span>
      <div class="options">
        {values.map((value) => (
          <label key={String(value)}>
            <input type="radio" name={label} checked={value === chosen} onChange={() => onChoose(value)} />
            <span>{nameOf(value)}</span>
          </label>
        ))}
      </div>
      {about && <p class="dim">{about}</p>}
    </div>
  );
}
