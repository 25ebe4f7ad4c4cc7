import type { JSX } from "preact";
import type { ConnectionStatus } from "../../api/session.js";
import { Logo } from "./logo.js";

const LINKS = [
  ["", "Play"],
  ["lobby", "Watch"],
  ["history", "History"],
] as const;

const STATUS_WORDS: Record<ConnectionStatus, string> = {
  connected: "online",
  delayed: "waiting",
  reconnecting: "offline",
  closed: "offline",
};

/** The game's name, the way to each main page, and the state of the connection. */
export function Header({ path, status }: { readonly path: string; readonly status?: ConnectionStatus }): JSX.Element {
  return (
    <header class="header">
      <a class="brand" href="#/" aria-label="tic-tac-toe">
        <Logo />
        <span>tic-tac-toe</span>
      </a>
      <nav aria-label="Pages">
        {LINKS.map(([to, label]) => (
          <a key={to} href={`#${to || "/"}`} aria-current={to === path ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <span class="connection" data-status={status}>
        {status ? STATUS_WORDS[status] : "connecting"}
      </span>
    </header>
  );
}
