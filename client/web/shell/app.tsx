import type { FunctionComponent, JSX } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ConnectionStatus } from "../../api/session.js";
import { HistoryPage } from "../pages/history.js";
import { HomePage, PlayerPage } from "../pages/home.js";
import { LobbyPage } from "../pages/lobby.js";
import { ReplayPage } from "../pages/replay.js";
import { RoomPage } from "../pages/room/page.js";
import { NewTournamentPage } from "../pages/tournament/new-page.js";
import { TournamentPage } from "../pages/tournament/page.js";
import { SeasonPage } from "../pages/tournament/standings.js";
import { Loading, Logo, Notice } from "../parts/notices.js";
import { type PageProps, useTitle } from "./page.js";
import type { StorageProblem } from "./profile.js";

const STORAGE_NOTICES: Record<StorageProblem, string> = {
  blocked: "This browser does not let the page save anything. You can play, but a reload will lose your seat.",
  damaged: "What this browser had saved could not be read, so you start as a new player.",
  newer: "A newer version of this page saved your player. You can play as a new one, but a reload will lose your seat.",
};

const OUTAGE_ADVICE = "If it lasts, check your network, or ask whoever hosts the game.";

/** The header, any trouble with the connection or with storage, and the page that the address names. */
export function App({ connection, profile }: Pick<PageProps, "connection" | "profile">): JSX.Element {
  const [, setChanges] = useState(0);
  const [path, setPath] = useState(takePath);
  const [dismissed, setDismissed] = useState<StorageProblem>();
  const [error, clearError] = useErrorBoundary((cause) => reportError(cause));
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    for (const source of [connection, profile]) source.on("change", () => setChanges((count) => count + 1));
    addEventListener("hashchange", () => {
      setPath(takePath());
      clearError();
      scrollTo(0, 0);
      main.current?.focus({ preventScroll: true });
    });
  }, [connection, profile]);

  const { client, status, trouble } = connection;
  const { problem } = profile;
  const [pattern, Page = NotFoundPage] = ROUTES.find(([each]) => each.test(path)) ?? [];
  const [, id = "", detail] = pattern?.exec(path) ?? [];
  return (
    <>
      <Header path={path} status={status} />
      <main ref={main} tabIndex={-1}>
        <div class="toast" aria-live="polite">
          {trouble && (
            <p>
              {trouble} {client && status === "reconnecting" && <span>{OUTAGE_ADVICE}</span>}
            </p>
          )}
        </div>
        {problem && problem !== dismissed && (
          <div class="banner">
            <p role="alert">{STORAGE_NOTICES[problem]}</p>
            <button type="button" onClick={() => setDismissed(problem)}>
              OK
            </button>
          </div>
        )}
        {error ? (
          <Notice title="This page could not be shown">
            Your games are kept. Reload the page, and if this happens again, try a newer browser.
          </Notice>
        ) : client ? (
          <Page key={id} client={client} id={id} detail={detail} connection={connection} profile={profile} />
        ) : (
          <Loading>Connecting...</Loading>
        )}
      </main>
    </>
  );
}

/** What follows `#`, without the punctuation of a sentence around the link. A player's secret is taken out of the address. */
function takePath(): string {
  const written = location.hash.replace(/^#\/?/, "");
  const path = written.replace(/[.,;:!?)]+$/, "");
  const shown = path.replace(/^player\/.*/, "player/");
  if (shown !== written) history.replaceState(null, "", `#${shown}`);
  return path;
}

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
function Header({ path, status }: { readonly path: string; readonly status?: ConnectionStatus }): JSX.Element {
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

/** Each page, by what follows `#`. A name must not look like a code: six characters, or `t` and six more. */
const ROUTES: readonly (readonly [RegExp, FunctionComponent<PageProps>])[] = [
  [/^$/, HomePage],
  [/^([a-z\d]{6})$/i, RoomPage],
  [/^(t[a-z\d]{6})(?:\/([a-z\d]{6}))?$/i, TournamentPage],
  [/^tournament$/, NewTournamentPage],
  [/^results(?:\/(.*))?$/, SeasonPage],
  [/^lobby$/, LobbyPage],
  [/^history$/, HistoryPage],
  [/^player\/(.*)$/, PlayerPage],
  [/^game\/(.*)$/, ReplayPage],
];

function NotFoundPage(): JSX.Element {
  useTitle("Not found");
  return <Notice title="Nothing here">This link leads nowhere. Check that all of it was copied.</Notice>;
}
