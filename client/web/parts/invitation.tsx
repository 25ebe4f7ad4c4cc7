// The links that a person passes on, or opens on another device.
import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { isThisComputer, PLAYER_LINK_WARNING, pageUrlOf, playerLink } from "../../view-models/links.js";
import type { PageProps } from "../shell/page.js";

/** The light margin that a scanner needs, in modules. */
const QUIET_ZONE = 4;

/** How to bring somebody in: a QR code, the code itself if there is one, and the link. */
export function Invitation(props: { link: string; code?: string; label?: string }): JSX.Element {
  const { link, code, label = "Link to share" } = props;
  const isLocal = isThisComputer(link);
  return (
    <div class="invitation stack">
      {!isLocal && <QrCode text={link} />}
      {code && (
        <p class="dim" translate={false}>
          Code <b class="code">{code}</b>
        </p>
      )}
      <LinkBox link={link} label={label} />
      {isLocal && (
        <p class="warn">
          Only this computer can open that link. For any other device, invite from a terminal with <code>--share</code>,
          or restart the server as <code>serve --host 0.0.0.0</code>, with its network address as{" "}
          <code>--public-url</code>. Keep using this page: at another address you would be a new player.
        </p>
      )}
    </div>
  );
}

/** A button that shows the link which makes another browser this player. It is hidden at first, as others may see the screen. */
export function OtherDevice({ client, profile }: PageProps): JSX.Element {
  const [isShown, setShown] = useState(false);
  const link = playerLink(pageUrlOf(client), { token: profile.token, name: profile.shownName });
  return (
    <div class="invitation stack">
      <button type="button" aria-expanded={isShown} onClick={() => setShown(!isShown)}>
        Play on another device
      </button>
      {isShown && (
        <>
          <p class="warn">{PLAYER_LINK_WARNING}</p>
          <Invitation link={link} label="Your own link" />
          {!isThisComputer(link) && <p class="dim">Open it on the other device.</p>}
          <p class="dim">Keep a copy: it brings you back if this browser forgets you.</p>
        </>
      )}
    </div>
  );
}

/** Dark on light in either theme, since many scanners cannot read the reverse. */
export function QrCode({ text }: { readonly text: string }): JSX.Element {
  const { size, data } = useMemo(() => encode(text, { border: QUIET_ZONE }), [text]);
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join("")} fill="#14161b" shape-rendering="crispEdges" />
    </svg>
  );
}

/** A link to pass on, with a button that copies it, and one that shares it where the browser can. */
export function LinkBox({ link, label }: { readonly link: string; readonly label: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<"copied" | "selected">();
  const copy = (button: HTMLElement): void => {
    input.current?.select();
    // `navigator.clipboard` is missing outside a secure context, as on a home network.
    const isCopied = document.execCommand("copy");
    setOutcome(isCopied ? "copied" : "selected");
    if (isCopied) button.focus();
  };
  return (
    <div class="link-box">
      <input ref={input} type="text" class="mono" readOnly value={link} aria-label={label} />
      <button type="button" aria-live="polite" onClick={({ currentTarget }) => copy(currentTarget)}>
        {outcome === "copied" ? "Copied" : "Copy"}
      </button>
      {"share" in navigator && (
        // It rejects when the person changes their mind.
        <button type="button" onClick={() => navigator.share({ url: link }).catch(() => {})}>
          Share
        </button>
      )}
      {outcome === "selected" && <p role="alert">This browser would not copy it. Copy the selected link yourself.</p>}
    </div>
  );
}
