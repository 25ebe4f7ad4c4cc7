import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface ConfirmButtonProps {
  readonly label: string;
  readonly question: string;
  /** Missing while there is nothing to ask about. */
  readonly onConfirm?: () => void;
}

/** A button that asks first, in a dialog, before it does what cannot be undone. */
export function ConfirmButton({ label, question, onConfirm }: ConfirmButtonProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), [isAsking]);
  return (
    <>
      <button type="button" disabled={!onConfirm} onClick={() => setAsking(true)}>
        {label}
      </button>
      {isAsking && (
        <dialog
          ref={dialog}
          class="confirm card"
          role="alertdialog"
          aria-label={question}
          onClose={() => setAsking(false)}
        >
          <form method="dialog" class="actions">
            <p>{question}</p>
            <button type="submit">No</button>
            <button type="submit" class="danger" onClick={onConfirm}>
              Yes
            </button>
          </form>
        </dialog>
      )}
    </>
  );
}
