import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { nameProblem } from "../../text/names.js";
import { Failure } from "../shell/notice.js";
import type { Profile } from "../shell/profile.js";

/** The visitor's name, which is saved as it is typed. While it will not do, the form around it is invalid. */
export function NameField({ profile }: { readonly profile: Profile }): JSX.Element {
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
        placeholder={profile.nickname}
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
