import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { isThisComputer } from "../../view-models/links.js";

/** The light margin that a scanner needs, in modules. */
const QUIET_ZONE = 4;

/** How to bring somebody in: a QR code, the code itself, and the link. */
export function Invitation({ link, code }: { readonly link: string; readonly code: string }): JSX.Element {
  const isLocal = isThisComputer(link);
  return (
    <div class="invitation stack">
      {!isLocal && <QrCode text={link} />}
      <p class="dim">
        Code <b class="code">{code}</b>
      </p>
      <LinkBox link={link} label="Link to share" />
      {isLocal && (
        <p class="warn">
          Only this computer can open that link. To invite another, restart the server with <code>--host 0.0.0.0</code>,
          and its network address as <code>--public-url</code>. Keep using this page: at another address you would be a
          new player.
        </p>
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
