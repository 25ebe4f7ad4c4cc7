// The fields of forms.

import { isTournamentCode, type Standing } from "@tictactoe/shared/protocol";
import { plainText } from "@tictactoe/shared/text";
import type { ComponentChildren, InputHTMLAttributes, JSX, TargetedEvent } from "preact";
import { useState } from "preact/hooks";
import type { Client } from "../../api/client.js";
import { nameProblem, type Setting } from "../../text/choices.js";
import type { Picker } from "../../view-models/choices.js";
import type { PageProps } from "../shell/page.js";
import { usePerformer } from "./actions.js";
import { Failure } from "./notices.js";

/** The visitor's name, which is saved as it is typed. While it will not do, the form around it is invalid. */
export function NameField({ profile, isNeeded }: Pick<PageProps, "profile"> & { isNeeded?: boolean }): JSX.Element {
  const [draft, setDraft] = useState<{ text: string; problem?: string }>();
  const onInput = (input: HTMLInputElement): void => {
    // No name at all will do: the visitor then has their nickname.
    const name = input.value.trim() || undefined;
    const problem = name && nameProblem(input.value);
    input.setCustomValidity(problem ?? "");
    setDraft({ text: input.value, problem });
    if (!problem) profile.update({ name });
  };
  return (
    <div class="field">
      <label for="name">Your name</label>
      <input
        id="name"
        type="text"
        autocomplete="nickname"
        placeholder={isNeeded ? undefined : profile.nickname}
        value={draft?.text ?? profile.name ?? ""}
        aria-invalid={draft?.problem !== undefined}
        onInput={({ currentTarget }) => onInput(currentTarget)}
      />
      <Failure>{draft?.problem}</Failure>
    </div>
  );
}

/** Takes a seat under the name that is typed. A tournament needs one, since a nickname would stay in its results. */
export function SeatForm(props: PageProps & { code: string }): JSX.Element {
  const { connection, profile, code } = props;
  const performer = usePerformer(props);
  const [wasNameless, setWasNameless] = useState(false);
  const isEntry = isTournamentCode(code);
  const lacksName = isEntry && !profile.name;
  const take = (client: Client): Promise<unknown> => (isEntry ? client.tournaments.enter(code) : client.join(code));
  const join = (event: TargetedEvent<HTMLFormElement>): void => {
    event.preventDefault();
    setWasNameless(lacksName);
    if (lacksName) event.currentTarget.querySelector("input")?.focus();
    else performer.run(() => connection.takeSeat(take));
  };
  return (
    <form class={isEntry ? "entry" : "stack"} onSubmit={join}>
      <NameField profile={profile} isNeeded={isEntry} />
      <button type="submit" class="primary">
        Join
      </button>
      <Failure>
        {wasNameless && lacksName ? "Type your name first. It goes in the results." : performer.failure}
      </Failure>
    </form>
  );
}

/** A choice that lasts while the component is shown. */
export function usePicker<Value>(values: readonly Value[], first: Value): Picker<Value> {
  const [chosen, onChoose] = useState(first);
  return { values, chosen, onChoose };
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

/** A choice of one entrant, or of none. One who leaves the list is no longer chosen. */
export function useEntrantChoice(entrants: readonly Standing[], firstId = "") {
  const [chosenId, setChosenId] = useState(firstId);
  return { entrants, chosen: entrants.find(({ id }) => id === chosenId), onChoose: (id: string) => setChosenId(id) };
}

type EntrantChoice = ReturnType<typeof useEntrantChoice>;

/** `none` names the choice of nobody. Entrants are listed by name, so that the list holds still as their ranks change. */
export function EntrantSelect(props: EntrantChoice & { label: string; none: string }): JSX.Element {
  const { label, none, entrants, chosen, onChoose } = props;
  const byName = entrants.toSorted((a, b) => a.name.localeCompare(b.name));
  return (
    <select aria-label={label} value={chosen?.id ?? ""} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
      <option value="">{none}</option>
      {byName.map(({ id, name }) => (
        <option key={id} value={id}>
          {plainText(name)}
        </option>
      ))}
    </select>
  );
}
