import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Client } from "../../api/client.js";
import { isThisComputer, PLAYER_LINK_WARNING, pageUrlOf, playerLink } from "../../view-models/links.js";
import type { Profile } from "../shell/profile.js";
import { LinkBox, QrCode } from "./invitation.js";

/** A button that shows the link which makes another browser this player. It is hidden at first, as others may see the screen. */
export function OtherDevice({ client, profile }: { readonly client: Client; readonly profile: Profile }): JSX.Element {
  const [isShown, setShown] = useState(false);
  const link = playerLink(pageUrlOf(client), { token: profile.token, name: profile.name ?? profile.nickname });
  return (
    <div class="invitation stack">
      <button type="button" aria-expanded={isShown} onClick={() => setShown(!isShown)}>
        Play on another device
      </button>
      {isShown && (
        <>
          <p class="warn">{PLAYER_LINK_WARNING}</p>
          {isThisComputer(link) ? <p class="dim">Only this computer can open it.</p> : <QrCode text={link} />}
          <LinkBox link={link} label="Your own link" />
          <p class="dim">Open it on the other device. Keep a copy: it brings you back if this browser forgets you.</p>
        </>
      )}
    </div>
  );
}
