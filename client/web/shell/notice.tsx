import type { ComponentChildren, JSX } from "preact";

interface NoticeProps {
  readonly title: string;
  /** A plain sentence. */
  readonly children: ComponentChildren;
  /** Ways on, beside the link to the home page. */
  readonly actions?: ComponentChildren;
}

/** Stands in place of a page that cannot be shown: what happened, and a way on. */
export function Notice({ title, children, actions }: NoticeProps): JSX.Element {
  return (
    <section class="notice card">
      <h1>{title}</h1>
      <p role="alert">{children}</p>
      <div class="actions">
        {actions}
        <a class="button primary" href="#/">
          Start a game
        </a>
      </div>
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
