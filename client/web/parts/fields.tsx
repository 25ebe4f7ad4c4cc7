// The fields of forms.

import type { Standing } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { ComponentChildren, InputHTMLAttributes, JSX } from "preact";
import { useState } from "preact/hooks";
import { nameProblem, type Setting } from "../../text/choices.js";
import type { Profile } from "../shell/profile.js";
import { Failure } from "./notices.js";

/** The visitor's name, which is saved as it is typed. While it will not do, the form around it is invalid. */
export function NameField({ profile, isNeeded }: { profile: Profile; isNeeded?: boolean }): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const problem = problemOf(draft ?? "");
  const onInput = (input: HTMLInputElement): void => {
    const typed = problemOf(input.value);
    input.setCustomValidity(typed ?? "");
    setDraft(input.value);
    if (!typed) profile.update({ name: input.value.trim() || undefined });
  };
  return (
    <div class="field">
      <label for="name">Your name</label>
      <input
        id="name"
        type="text"
        autocomplete="nickname"
        placeholder={isNeeded ? undefined : profile.nickname}
        value={draft ?? profile.name ?? ""}
        aria-invalid={problem !== undefined}
        onInput={({ currentTarget }) => onInput(currentTarget)}
      />
      <Failure>{problem}</Failure>
    </div>
  );
}

/** No name at all will do: the visitor then has their nickname. */
function problemOf(text: string): string | undefined {
  return text.trim() ? nameProblem(text) : undefined;
}

/** One of a few values, as radio buttons in a row. */
export function Options<Value>(setting: Setting<Value, ComponentChildren>): JSX.Element {
  const { label, values, chosen, about, nameOf, onChoose } = setting;
  return (
    <div class="field" role="radiogroup" aria-label={label}>
      <span aria-hidden="true">{label}</span>
      <div class="options">
        {values.map((value) => (
          <label key={JSON.stringify(value)}>
            <input type="radio" name={label} checked={value === chosen} onChange={() => onChoose(value)} />
            <span>{nameOf(value)}</span>
          </label>
        ))}
      </div>
      {about && <p class="dim">{about}</p>}
    </div>
  );
}

/** A labelled input. `onValue` is not told of what the browser finds invalid. */
export function Field(props: { label: string; onValue(value: string): void } & InputHTMLAttributes): JSX.Element {
  const { label, onValue, ...input } = props;
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        {...input}
        onInput={({ currentTarget: { validity, value } }) => validity.valid && onValue(value)}
      />
    </label>
  );
}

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
