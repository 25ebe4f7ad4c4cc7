import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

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
