import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

interface StepperProps {
  readonly at: number;
  readonly last: number;
  /** Called with a step from 0 to `last`. */
  readonly onStep: (step: number) => void;
}

/** Buttons that step through a sequence. Their keys work anywhere on the page, except where something else uses them. */
export function Stepper({ at, last, onStep }: StepperProps): JSX.Element {
  const steps = [
    { label: "Start", key: "Home", to: 0, icon: "M6 5v14M18 5l-7 7 7 7" },
    { label: "Previous move", key: "ArrowLeft", to: Math.max(0, at - 1), icon: "M15 5l-7 7 7 7" },
    { label: "Next move", key: "ArrowRight", to: Math.min(last, at + 1), icon: "M9 5l7 7-7 7" },
    { label: "End", key: "End", to: last, icon: "M18 5v14M6 5l7 7-7 7" },
  ];
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const step = steps.find(({ key }) => key === event.key);
      const isTaken = event.defaultPrevented || event.target instanceof HTMLInputElement;
      if (!step || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      onStep(step.to);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });

  return (
    <div class="replay-stepper">
      {steps.map(({ label, key, to, icon }) => (
        <button
          key={key}
          type="button"
          title={label}
          aria-label={label}
          aria-keyshortcuts={key}
          aria-disabled={to === at}
          onClick={() => onStep(to)}
        >
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={icon} />
          </svg>
        </button>
      ))}
    </div>
  );
}
