import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import { isThisComputer } from "../../game/servers.js";
import { LinkBox } from "./link-box.js";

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
function QrCode({ text }: { readonly text: string }): JSX.Element {
  const { size, data } = useMemo(() => encode(text, { border: QUIET_ZONE }), [text]);
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join("")} fill="#14161b" shape-rendering="crispEdges" />
    </svg>
  );
}
