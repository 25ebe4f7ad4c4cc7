// Small parts that hold no state. Most stand in place of something that is missing, or on its way.

import type { ComponentChildren, JSX } from "preact";

interface NoticeProps {
  readonly title: string;
  /** A plain sentence. */
  readonly children: ComponentChildren;
  /** Ways on, in place of the link to the home page. */
  readonly actions?: ComponentChildren;
}

/** Stands in place of a page that cannot be shown: what happened, and a way on. */
export function Notice({ title, children, actions }: NoticeProps): JSX.Element {
  return (
    <section class="notice card">
      <h1>{title}</h1>
      <p role="alert">{children}</p>
      <div class="actions">{actions ?? <StartLink />}</div>
    </section>
  );
}

/** Stands in place of something that is on its way. It appears only if that takes a moment. */
export function Loading({ children = "Loading..." }: { readonly children?: string }): JSX.Element {
  return <p class="loading">{children}</p>;
}

/** Why something that the person asked for did not happen; nothing if it did. */
export function Failure({ children }: { readonly children?: string }): JSX.Element | null {
  return children ? (
    <p class="bad" role="alert">
      {children}
    </p>
  ) : null;
}

/** Stands in place of a list that has no games, and offers to start one. */
export function Empty({ title, children }: NoticeProps): JSX.Element {
  return (
    <section class="empty card">
      <Logo />
      <h2>{title}</h2>
      <p class="dim">{children}</p>
      <StartLink />
    </section>
  );
}

function StartLink(): JSX.Element {
  return (
    <a class="button primary" href="#/">
      Start a game
    </a>
  );
}

export function Retry({ onClick }: { onClick(): void }): JSX.Element {
  return (
    <button type="button" onClick={onClick}>
      Try again
    </button>
  );
}

/** The head of a table. */
export function Headings({ of }: { readonly of: readonly ComponentChildren[] }): JSX.Element {
  return (
    <thead>
      <tr>
        {of.map((heading, column) => (
          <th key={column} scope="col">
            {heading}
          </th>
        ))}
      </tr>
    </thead>
  );
}

/** An X beside an O, for decoration. */
export function Logo(): JSX.Element {
  return (
    <svg class="logo" viewBox="0 0 44 20" aria-hidden="true">
      <path class="x" d="M3 3l14 14M17 3L3 17" />
      <circle class="o" cx="33" cy="10" r="7.5" />
    </svg>
  );
}
