import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Client } from "../../../api/client.js";
import { readInvitation } from "../../../game/invitation.js";
import { pageUrlOf, replayLink, roomLink } from "../../../game/links.js";
import { isSameServer } from "../../../game/servers.js";
import { Failure } from "../../shell/notice.js";

/** Opens what a code or a pasted invitation names: here, or on the page of the server that it names. */
export function JoinForm({ client }: { readonly client: Client }): JSX.Element {
  const [text, setText] = useState("");
  const [failure, setFailure] = useState<string>();
  const open = (event: Event): void => {
    event.preventDefault();
    const invitation = readInvitation(text);
    setFailure(invitation ? undefined : "That is neither a link nor a code. A code has six letters and digits.");
    if (!invitation) return;
    const { server = client.url } = invitation;
    const page = isSameServer(server, client.url) ? location.pathname + location.search : pageUrlOf({ url: server });
    location.assign(
      invitation.action === "replay" ? replayLink(page, invitation.gameId) : roomLink(page, invitation.code),
    );
  };
  return (
    <form class="join stack" onSubmit={open}>
      <h2>Invited?</h2>
      <div class="link-box">
        <input
          type="text"
          aria-label="Code or link"
          placeholder="Code or link"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        <button type="submit">Open</button>
      </div>
      <Failure>{failure}</Failure>
    </form>
  );
}
