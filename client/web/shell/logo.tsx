import type { JSX } from "preact";

/** An X beside an O, for decoration. */
export function Logo(): JSX.Element {
  return (
    <svg class="logo" viewBox="0 0 44 20" aria-hidden="true">
      <path class="x" d="M3 3l14 14M17 3L3 17" />
      <circle class="o" cx="33" cy="10" r="7.5" />
    </svg>
  );
}
