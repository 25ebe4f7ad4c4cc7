import type { JSX } from "preact";
import type { Profile } from "../../shell/profile.js";

/** The tournaments that the visitor organises or has entered, and the way to open one. */
export function Tournaments({ profile: { tournaments } }: { readonly profile: Profile }): JSX.Element {
  return (
    <section class="unfinished stack">
      <h2>Tournaments</h2>
      {tournaments.length > 0 && (
        <ul class="list">
          {tournaments.map(({ code, title }) => (
            <li key={code}>
              <a href={`#${code}`}>
                <b>{title}</b> <span class="turn mono dim">{code}</span>
              </a>
            </li>
          ))}
        </ul>
      )}
      <a class="button" href="#tournament">
        New tournament
      </a>
    </section>
  );
}
